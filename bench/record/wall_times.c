/*
 * A benchmark's rows may be scattered among others', in any time unit, and mixed with aggregates,
 * errors and complexity fits.
 */
#include "wall_times.h"

#include <stdlib.h>
#include <string.h>

/* Far outside any real time, and narrow enough that sums and ratios of times stay finite. */
static const double SHORTEST_SECONDS = 1e-30, LONGEST_SECONDS = 1e30;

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
 * Which aggregate a row is, or "" for a repetition, and its benchmark's name. In old files only a
 * suffix of the name tells.
 */
static const char *row_aggregate(const json_t *row, struct pool *pool, const char **name)
{
    static const char *const suffixes[] = {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"};
    *name = text_of(row, "run_name", text_of(row, "name", ""));
    const char *type = text_of(row, "run_type", NULL);
    if (type && strcmp(type, "aggregate") != 0)
        return "";
    if (type && json_object_get(row, "run_name"))
        return text_of(row, "aggregate_name", "other");
    const char *suffix = strrchr(*name, '_');
    for (size_t i = 0; suffix && i < sizeof suffixes / sizeof *suffixes; i++) {
        if (strcmp(suffix, suffixes[i]) == 0) {
            *name = pool_text(pool, "%.*s", (int)(suffix - *name), *name);
            return suffix + 1;
        }
    }
    return type ? "other" : "";
}

static void add_repetition(struct benchmark *benchmark, const json_t *row, struct pool *pool)
{
    if (json_is_true(json_object_get(row, "error_occurred"))) {
        const char *message = text_of(row, "error_message", "");
        benchmark->failure = pool_text(pool, "%.199s", *message ? message : "an error");
    } else if (json_is_true(json_object_get(row, "skipped"))) {
        benchmark->skipped = true;
    } else if (row_seconds(row) == 0) {
        benchmark->failure = "no valid real_time and time_unit";
    } else {
        POOL_APPEND(pool, benchmark->times, benchmark->count, row_seconds(row));
    }
}

static void add_row(struct benchmark *benchmark, const char *aggregate, const json_t *row,
                    struct pool *pool)
{
    if (!*aggregate) {
        add_repetition(benchmark, row, pool);
    } else if (strcmp(aggregate, "mean") == 0) {
        benchmark->mean = row_seconds(row);
        benchmark->repetitions = json_number_value(json_object_get(row, "repetitions"));
    } else if (strcmp(aggregate, "median") == 0) {
        benchmark->median = row_seconds(row);
    } else if (strcmp(aggregate, "stddev") == 0) {
        benchmark->deviation = row_seconds(row);
    }
}

/* The benchmark of this name, made if it is new. `places` maps names to indices. */
static struct benchmark *benchmark_named(struct wall_times *times, json_t *places, const char *name,
                                         struct pool *pool)
{
    const json_t *place = json_object_get(places, name);
    if (place)
        return &times->benchmarks[json_integer_value(place)];
    pool->failed |= json_object_set_new(places, name, json_integer((json_int_t)times->count)) != 0;
    POOL_APPEND(pool, times->benchmarks, times->count,
                (struct benchmark){.name = pool_text(pool, "%s", name)});
    return pool->failed ? NULL : &times->benchmarks[times->count - 1];
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct benchmark *)left)->name, ((const struct benchmark *)right)->name);
}

bool wall_times_read(const json_t *rows, struct pool *pool, struct wall_times *times,
                     struct error *error)
{
    if (!json_is_array(rows))
        return FAIL(error, "not Google Benchmark JSON: it has no \"benchmarks\" list");
    json_t *places = json_object();
    bool named = true;
    for (size_t i = 0; named && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *name = NULL, *aggregate = row_aggregate(row, pool, &name);
        named = *name || pool->failed;
        /* A complexity fit describes a family of benchmarks, and is not one itself. */
        if (strcmp(aggregate, "BigO") == 0 || strcmp(aggregate, "RMS") == 0)
            continue;
        struct benchmark *benchmark = benchmark_named(times, places, name, pool);
        if (benchmark)
            add_row(benchmark, aggregate, row, pool);
    }
    json_decref(places);
    if (times->count)
        qsort(times->benchmarks, times->count, sizeof *times->benchmarks, by_name);
    return named || FAIL(error, "an entry of \"benchmarks\" has no name");
}

struct benchmark *wall_times_find(const struct wall_times *times, const char *name)
{
    struct benchmark key = {.name = name};
    return times->count ? bsearch(&key, times->benchmarks, times->count, sizeof key, by_name)
                        : NULL;
}
