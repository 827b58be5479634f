#include "read.h"

#include "formats/formats.h"
#include "json_load.h"
#include "microarchitecture.h"
#include "printable.h"
#include "schema.h"
#include "unicode.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 256 << 20, NEWEST_GOOGLE_SCHEMA = 1, PATH_BYTES = 128 };

/* Wide enough for any measurement, and narrow enough that no product of a few overflows. */
static const double SMALLEST = 1e-24, LARGEST = 1e24;

/* ---- From JSON to structs, by the tables of schema.c ---- */

struct reader {
    struct pool *pool;
    struct error damage; /* the first that was met, or "" */
};

/* NULL if the value suits the member; otherwise what it should have been. */
static const char *misfit(const struct member *member, const json_t *value)
{
    if (member->type == MEMBER_TEXT)
        return json_is_string(value) ? NULL : "text";
    if (member->type == MEMBER_FLAG)
        return json_is_boolean(value) ? NULL : "true or false";
    if (member->type == MEMBER_OBJECT)
        return json_is_object(value) ? NULL : "an object";
    if (member->type == MEMBER_LIST || member->type == MEMBER_SERIES)
        return json_is_array(value) ? NULL : "a list";
    double number = json_is_number(value) ? json_number_value(value) : NAN;
    if (number == 0 ? member->rule == RULE_REQUIRED : !(number >= SMALLEST && number <= LARGEST))
        return "a positive number of a plausible size";
    bool whole =
        number == floor(number) && number <= (member->type == MEMBER_INT ? INT_MAX : 0x1p53);
    return member->type == MEMBER_REAL || whole ? NULL : "a whole number of a plausible size";
}

static bool fits(struct reader *reader, const struct member *member, const json_t *value,
                 const char *path)
{
    const char *wanted = misfit(member, value);
    if (wanted && !*reader->damage.text)
        error_set(&reader->damage, "damaged: %s is %s%s", path, value ? "not " : "missing",
                  value ? wanted : "");
    return !wanted;
}

static void read_value(struct reader *reader, const struct member *member, const json_t *value,
                       const char *path, char *owner);

static void read_object(struct reader *reader, const struct member *schema, const json_t *object,
                        const char *path, void *owner)
{
    for (const struct member *member = schema; member->key; member++) {
        char inner[PATH_BYTES];
        snprintf(inner, sizeof inner, "%s.%s", path, member->key);
        const json_t *value = json_object_get(object, member->key);
        /* A tool that blanks a field, such as the host's name, writes null. */
        if (value && !json_is_null(value))
            read_value(reader, member, value, inner, owner);
        else if (member->rule == RULE_REQUIRED)
            fits(reader, member, NULL, inner);
        else if (member->type == MEMBER_REAL && member->rule == RULE_NONE)
            *(double *)((char *)owner + member->offset) = NAN;
    }
}

static void read_list(struct reader *reader, const struct member *member, const json_t *list,
                      const char *path, char *owner)
{
    char *entries = NULL;
    size_t count = 0;
    for (; count < json_array_size(list); count++) {
        entries = pool_grow(reader->pool, entries, count, member->entry_bytes);
        if (reader->pool->failed)
            return;
        char inner[PATH_BYTES];
        snprintf(inner, sizeof inner, "%s[%zu]", path, count);
        char *entry = memset(entries + count * member->entry_bytes, 0, member->entry_bytes);
        read_value(reader, member->inner, json_array_get(list, count), inner, entry);
    }
    memcpy(owner + member->offset, &entries, sizeof entries);
    memcpy(owner + member->count_offset, &count, sizeof count);
}

/* A series that only a later lode knows is passed over. */
static unsigned read_series(struct reader *reader, const json_t *list, const char *path)
{
    unsigned series = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        if (!name && !*reader->damage.text)
            error_set(&reader->damage, "damaged: %s is not a list of text", path);
        for (unsigned bit = 0; name && series_names[bit]; bit++)
            series |= (unsigned)(strcmp(name, series_names[bit]) == 0) << bit;
    }
    return series;
}

static void read_value(struct reader *reader, const struct member *member, const json_t *value,
                       const char *path, char *owner)
{
    if (!fits(reader, member, value, path))
        return;
    void *place = owner + member->offset;
    if (member->rule == RULE_LENIENT)
        read_object(&(struct reader){.pool = reader->pool}, member->inner, value, path, place);
    else if (member->type == MEMBER_OBJECT)
        read_object(reader, member->inner, value, path, place);
    else if (member->type == MEMBER_LIST)
        read_list(reader, member, value, path, owner);
    else if (member->type == MEMBER_SERIES)
        *(unsigned *)place = read_series(reader, value, path);
    else if (member->type == MEMBER_TEXT)
        *(const char **)place = pool_text(reader->pool, "%s", json_string_value(value));
    else if (member->type == MEMBER_FLAG)
        *(bool *)place = json_is_true(value);
    else if (member->type == MEMBER_INT)
        *(int *)place = (int)json_number_value(value);
    else if (member->type == MEMBER_WHOLE)
        *(size_t *)place = (size_t)json_number_value(value);
    else
        *(double *)place = json_number_value(value);
}

/* ---- The file ---- */

static json_t *plain_members(json_t *object)
{
    json_t *plain = json_object(), *value = NULL;
    const char *key = NULL;
    json_object_foreach(object, key, value)
    {
        if (json_is_string(value) || json_is_boolean(value) ||
            (json_is_number(value) && fabs(json_number_value(value)) <= LARGEST))
            json_object_set(plain, key, value);
    }
    return plain;
}

static bool has_cases(const struct results *results, struct error *error)
{
    const struct grade_record *grade = &results->grade;
    if (results->row_count || results->wrong_answer_count)
        return true;
    if (grade->verdict)
        return FAIL(error,
                    "it holds no cases: the submission was not timed (%s: %s, %.4g of %g points)",
                    grade->submission ? grade->submission : "", grade->verdict,
                    fmax(0, grade->points), fmax(0, grade->most));
    return FAIL(error, "it holds no cases%s",
                results->partial ? ": the run ended before its first" : "");
}

/*
 * Release 1.0 recorded neither a design nor intervals, but what they follow from. The median of
 * normal times has sqrt(pi / 2) times the error of their mean.
 */
static void migrate_from_1_0(struct result_file *file)
{
    struct machine *machine = &file->results.machine;
    if (!machine->microarchitecture &&
        (machine->microarchitecture = microarchitecture_of(machine->cpu_id)))
        json_object_set_new(file->machine_facts, "microarchitecture",
                            json_string(machine->microarchitecture));
    for (size_t i = 0; i < file->results.row_count; i++) {
        struct row *row = &file->results.rows[i];
        double count = (double)row->repetitions;
        double freedom = fmin(count - 1, 100); /* more barely moves t, and takes longer to find */
        if (row->high_seconds > 0 || count < 2 || isnan(row->spread))
            continue;
        struct interval logs = stats_interval(
            (struct estimate){0, row->spread * sqrt(M_PI / 2 / count), freedom}, 0.05);
        if (logs.high < log(WIDEST_INTERVAL)) {
            row->low_seconds = row->seconds * exp(logs.low);
            row->high_seconds = row->seconds * exp(logs.high);
        }
    }
}

static bool read_times(const json_t *root, const char *metric, struct result_file *file,
                       struct error *error)
{
    const json_t *rows = json_object_get(root, "benchmarks");
    json_t *converted = json_array();
    bool good =
        (rows || formats_read(root, metric, converted, error)) &&
        wall_times_read(rows ? rows : converted, metric, &file->results.pool, &file->times, error);
    json_decref(converted);
    return good;
}

static bool read_root(const json_t *root, const char *need, struct result_file *file,
                      struct error *error)
{
    const json_t *context = json_object_get(root, "context");
    const json_t *record = json_object_get(context, "lode");
    const json_t *format = json_object_get(record, "format");
    if (json_number_value(format) > RESULTS_FORMAT)
        return FAIL(error, "format %g is from a newer lode: this one reads format %d",
                    json_number_value(format), RESULTS_FORMAT);

    struct results *results = &file->results;
    struct reader reader = {.pool = &results->pool};
    fits(&reader, &(struct member){.type = MEMBER_OBJECT}, record, "context.lode");
    fits(&reader, &(struct member){.type = MEMBER_WHOLE, .rule = RULE_REQUIRED}, format,
         "context.lode.format");
    read_object(&reader, results_schema, record, "context.lode", results);
    read_object(&reader, context_schema, context, "context", &results->context);
    file->tells_cpu_scaling = json_is_boolean(json_object_get(context, "cpu_scaling_enabled"));
    file->machine_facts = plain_members(json_object_get(record, "machine"));
    file->context_facts = plain_members(json_object_get(root, "context"));

    if (need != NEED_RECORD) {
        if (json_number_value(json_object_get(context, "json_schema_version")) >
            NEWEST_GOOGLE_SCHEMA)
            return FAIL(error, "its format is newer than this lode reads");
        return read_times(root, need, file, error);
    }
    if (!record)
        return FAIL(error,
                    "not a lode result file: it is %sJSON without context.lode (write one with "
                    "'lode bench --out')",
                    json_is_object(context) ? "Google Benchmark's " : "");
    if (*reader.damage.text)
        return FAIL(error, "%s", reader.damage.text);
    migrate_from_1_0(file);
    return has_cases(results, error);
}

/* Jansson reports a lack of memory as bad syntax, or not at all. */
static _Thread_local bool json_ran_out;

static void *allocate_for_json(size_t bytes)
{
    void *block = malloc(bytes);
    json_ran_out |= !block;
    return block;
}

__attribute__((constructor)) static void watch_json_memory(void)
{
    json_set_alloc_funcs(allocate_for_json, free);
}

/* Frees the contents, which are NULL if they could not be read. */
static bool parse(const char *label, struct contents *contents, const char *need,
                  struct result_file *file, struct error *error)
{
    json_t *root = NULL;
    *file = (struct result_file){0};
    json_ran_out = false;
    const bool has_text = contents->text && contents_decode(label, contents, error);
    const bool loaded = has_text && json_load_loosely(contents, &root, error);
    const bool lacked = !loaded && errno == ENOMEM;
    const bool good = loaded && read_root(root, need, file, error);
    const bool out_of_memory = lacked || json_ran_out || file->results.pool.failed;
    json_decref(root);
    free(contents->text);
    if (good && !out_of_memory)
        return true;
    if (out_of_memory)
        error_set(error, "not enough memory to read %s", label);
    else if (has_text)
        error_set(error, "%s: %s", label, error->text);
    make_printable(error->text); /* it may quote the file */
    result_file_free(file);
    file->out_of_memory = out_of_memory;
    return false;
}

bool result_file_read_open(const char *label, int descriptor, const char *need,
                           struct result_file *file, struct error *error)
{
    struct contents contents;
    errno = 0;
    contents_read_open(label, descriptor, MOST_BYTES, &contents, error);
    return parse(label, &contents, need, file, error);
}

bool result_file_read(const char *path, const char *need, struct result_file *file,
                      struct error *error)
{
    if (strcmp(path, "-") == 0)
        return result_file_read_open("standard input", STDIN_FILENO, need, file, error);
    struct contents contents;
    errno = 0;
    contents_read(path, MOST_BYTES, &contents, error);
    return parse(path, &contents, need, file, error);
}

void result_file_free(struct result_file *file)
{
    json_decref(file->machine_facts);
    json_decref(file->context_facts);
    results_free(&file->results);
    *file = (struct result_file){0};
}
