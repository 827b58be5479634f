/*
 * Reading Google Benchmark's JSON as it is found in the wild.
 *
 * It is not quite JSON: a counter can be a bare NaN or Infinity, which becomes null here before
 * Jansson sees it. A benchmark's rows may be scattered among others', in any time unit, and mixed
 * with aggregates, errors and complexity fits.
 */
#include "result_file.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The versions of Google Benchmark's format, which newer files state, and of what lode adds. */
enum { NEWEST_SCHEMA = 1, NEWEST_LODE_FORMAT = 1 };

/* Far outside any real time, and narrow enough that sums and ratios of times stay finite. */
static const double SHORTEST_SECONDS = 1e-30, LONGEST_SECONDS = 1e30;

/* The length of the NaN or infinity that `text` starts with, or 0. */
static size_t non_number_length(const char *text, size_t length)
{
    static const char *const words[] = {"infinity", "inf", "nan"};
    size_t sign = *text == '-';
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        size_t letters = strlen(words[i]);
        if (sign + letters <= length && strncasecmp(text + sign, words[i], letters) == 0)
            return sign + letters;
    }
    return 0;
}

/* Returns the new length, at most 4/3 of the old. */
static size_t copy_as_strict_json(const char *text, size_t length, char *strict)
{
    size_t written = 0;
    bool quoted = false;
    for (size_t i = 0; i < length;) {
        size_t word = quoted ? 0 : non_number_length(text + i, length - i);
        if (word) {
            written = (size_t)(stpcpy(strict + written, "null") - strict);
            i += word;
            continue;
        }
        if (text[i] == '"')
            quoted = !quoted;
        else if (quoted && text[i] == '\\' && i + 1 < length)
            strict[written++] = text[i++];
        strict[written++] = text[i++];
    }
    return written;
}

static json_t *load_json(const char *label, const char *text, size_t length, struct error *error)
{
    size_t mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *strict = malloc(length + length / 3 + 1);
    if (!strict) {
        error_set(error, "%s: out of memory", label);
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loadb(strict, copy_as_strict_json(text + mark, length - mark, strict),
                              JSON_DECODE_INT_AS_REAL, &problem);
    free(strict);
    if (!root)
        error_set(error, "%s:%d:%d: not valid JSON: %s", label, problem.line, problem.column,
                  problem.text);
    return root;
}

static const char *text_of(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

/* 0 if the row has no usable time. */
static double row_seconds(const json_t *row)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    double seconds = json_number_value(json_object_get(row, "real_time"));
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (strcmp(text_of(row, "time_unit", "ns"), units[i]) == 0)
            return seconds >= SHORTEST_SECONDS && seconds <= LONGEST_SECONDS ? seconds : 0;
        seconds /= 1000;
    }
    return 0;
}

/*
 * Which aggregate a row is, or "" for a repetition, and the length of its benchmark's name.
 * In old files only a suffix of the name tells.
 */
static const char *row_aggregate(const json_t *row, const char **name, size_t *length)
{
    static const char *const suffixes[] = {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"};
    *name = text_of(row, "run_name", text_of(row, "name", ""));
    *length = strlen(*name);
    const char *type = text_of(row, "run_type", NULL);
    if (type && strcmp(type, "aggregate") != 0)
        return "";
    if (type && json_object_get(row, "run_name"))
        return text_of(row, "aggregate_name", "other");
    const char *suffix = strrchr(*name, '_');
    for (size_t i = 0; suffix && i < sizeof suffixes / sizeof *suffixes; i++) {
        if (strcmp(suffix, suffixes[i]) == 0) {
            *length = (size_t)(suffix - *name);
            return suffix + 1;
        }
    }
    return type ? "other" : "";
}

static bool add_repetition(struct result_case *result, const json_t *row)
{
    double seconds = row_seconds(row);
    if (json_is_true(json_object_get(row, "error_occurred"))) {
        const char *message = text_of(row, "error_message", "");
        snprintf(result->failure, sizeof result->failure, "%s", *message ? message : "an error");
    } else if (json_is_true(json_object_get(row, "skipped"))) {
        result->skipped = true;
    } else if (seconds == 0) {
        snprintf(result->failure, sizeof result->failure, "no valid real_time and time_unit");
    } else {
        double *times = realloc(result->times, (result->count + 1) * sizeof *times);
        if (!times)
            return false;
        result->times = times;
        times[result->count++] = seconds;
    }
    return true;
}

static void add_aggregate(struct result_case *result, const char *aggregate, const json_t *row)
{
    if (strcmp(aggregate, "mean") == 0) {
        result->mean = row_seconds(row);
        result->repetitions = json_number_value(json_object_get(row, "repetitions"));
    } else if (strcmp(aggregate, "median") == 0) {
        result->median = row_seconds(row);
    } else if (strcmp(aggregate, "stddev") == 0) {
        result->deviation = row_seconds(row);
    }
}

/* The case of this name, made if it is new. `places` maps names to indices. NULL without memory. */
static struct result_case *case_named(struct result_file *file, json_t *places, const char *name,
                                      size_t length)
{
    char *key = strndup(name, length);
    const json_t *place = key ? json_object_get(places, key) : NULL;
    if (place) {
        free(key);
        return &file->cases[json_integer_value(place)];
    }
    if (!key || json_object_set_new(places, key, json_integer((json_int_t)file->count)) != 0) {
        free(key);
        return NULL;
    }
    file->cases[file->count].name = key;
    return &file->cases[file->count++];
}

static bool add_row(const char *label, const json_t *row, json_t *places, struct result_file *file,
                    struct error *error)
{
    const char *name = NULL;
    size_t length = 0;
    const char *aggregate = row_aggregate(row, &name, &length);
    if (length == 0)
        return FAIL(error, "%s: an entry of \"benchmarks\" has no name", label);
    /* A complexity fit describes a family of benchmarks, and is not one itself. */
    if (strcmp(aggregate, "BigO") == 0 || strcmp(aggregate, "RMS") == 0)
        return true;
    struct result_case *result = case_named(file, places, name, length);
    if (!result || (!*aggregate && !add_repetition(result, row)))
        return FAIL(error, "%s: out of memory", label);
    add_aggregate(result, aggregate, row);
    return true;
}

static void describe_value(const json_t *value, struct result_fact *fact)
{
    if (json_is_string(value))
        snprintf(fact->value, sizeof fact->value, "%s", json_string_value(value));
    else if (json_is_number(value))
        snprintf(fact->value, sizeof fact->value, "%.6g", json_number_value(value));
    else if (json_is_boolean(value))
        snprintf(fact->value, sizeof fact->value, "%s", json_is_true(value) ? "on" : "off");
    for (size_t i = 0; i < json_array_size(value); i++) {
        size_t used = strlen(fact->value);
        double bytes = json_number_value(json_object_get(json_array_get(value, i), "size"));
        snprintf(fact->value + used, sizeof fact->value - used, "%s%.6g KiB", i ? " + " : "",
                 bytes / 1024);
    }
}

static void read_context(const json_t *context, struct result_file *file)
{
    const json_t *ours = json_object_get(context, "lode");
    const json_t *machine = json_object_get(ours, "machine");
    const struct {
        const char *label;
        const json_t *value;
    } facts[RESULT_FACTS] = {
        {"host", json_object_get(context, "host_name")},
        {"CPU", json_object_get(machine, "cpu")},
        {"CPU count", json_object_get(context, "num_cpus")},
        {"caches", json_object_get(context, "caches")},
        {RESULT_CLOCK_FACT, json_object_get(context, "mhz_per_cpu")},
        {"CPU scaling", json_object_get(context, "cpu_scaling_enabled")},
    };
    for (int i = 0; i < RESULT_FACTS; i++) {
        file->facts[i].label = facts[i].label;
        describe_value(facts[i].value, &file->facts[i]);
    }
    file->partial = json_is_true(json_object_get(ours, "partial"));
}

static bool is_too_new(const json_t *context)
{
    const json_t *format = json_object_get(json_object_get(context, "lode"), "format");
    return json_number_value(json_object_get(context, "json_schema_version")) > NEWEST_SCHEMA ||
           json_number_value(format) > NEWEST_LODE_FORMAT;
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct result_case *)left)->name,
                  ((const struct result_case *)right)->name);
}

static bool read_root(const char *label, const json_t *root, struct result_file *file,
                      struct error *error)
{
    const json_t *context = json_object_get(root, "context");
    const json_t *rows = json_object_get(root, "benchmarks");
    if (is_too_new(context))
        return FAIL(error, "%s: its format is newer than this lode reads", label);
    if (!json_is_array(rows))
        return FAIL(error, "%s: not Google Benchmark JSON: it has no \"benchmarks\" list", label);
    read_context(context, file);

    json_t *places = json_object();
    file->cases = calloc(json_array_size(rows) + 1, sizeof *file->cases);
    bool good = (places && file->cases) || FAIL(error, "%s: out of memory", label);
    for (size_t i = 0; good && i < json_array_size(rows); i++)
        good = add_row(label, json_array_get(rows, i), places, file, error);
    json_decref(places);
    if (good)
        qsort(file->cases, file->count, sizeof *file->cases, by_name);
    return good;
}

bool result_file_parse(const char *label, const char *text, size_t length, struct result_file *file,
                       struct error *error)
{
    *file = (struct result_file){0};
    if (length == 0)
        return FAIL(error, "%s: the file is empty", label);
    if (length > RESULT_MAX_BYTES)
        return FAIL(error, "%s: a result file may hold at most %d MiB", label,
                    RESULT_MAX_BYTES >> 20);
    json_t *root = load_json(label, text, length, error);
    bool good = root && read_root(label, root, file, error);
    json_decref(root);
    if (!good)
        result_file_free(file);
    return good;
}

bool result_file_read(const char *label, int descriptor, struct result_file *file,
                      struct error *error)
{
    *file = (struct result_file){0};
    char *text = NULL;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    if (!memory)
        return FAIL(error, "%s: out of memory", label);
    char chunk[BUFSIZ];
    ssize_t got = 1;
    for (size_t total = 0; got > 0 && total <= RESULT_MAX_BYTES; total += (size_t)got) {
        got = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
        if (got > 0 && fwrite(chunk, 1, (size_t)got, memory) != (size_t)got)
            got = -1;
    }
    int cause = errno;
    bool good = fclose(memory) == 0 && got >= 0
                    ? result_file_parse(label, text, length, file, error)
                    : FAIL(error, "cannot read %s: %s", label, strerror(cause));
    free(text);
    return good;
}

struct result_case *result_file_find(const struct result_file *file, const char *name)
{
    struct result_case key = {.name = (char *)name};
    return bsearch(&key, file->cases, file->count, sizeof key, by_name);
}

void result_file_free(struct result_file *file)
{
    for (size_t i = 0; i < file->count; i++) {
        free(file->cases[i].name);
        free(file->cases[i].times);
    }
    free(file->cases);
    *file = (struct result_file){0};
}
