/*
 * A benchmark's rows may be scattered among others', in any time unit, and mixed with aggregates,
 * errors and complexity fits. Several benchmarks may have one name.
 */
#include "wall_times.h"

#include "stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Far beyond any real figure, and near enough that sums and ratios stay finite. */
static const double LARGEST = 1e30;

/* A benchmark whose rows are being gathered. */
struct gathered {
    struct benchmark benchmark;
    double family, instance; /* its place in the program, where the rows give that */
    size_t arrival;
    double last_repetition; /* its repetition_index, or -1 */
    bool summarised;        /* its mean has come, which follows the repetitions */
};

struct gathering {
    const char *metric;
    struct pool *pool;
    struct gathered *all;
    size_t count;
    json_t *places; /* the index of the latest benchmark with each place and name */
};

static const char *text_of(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static double number_of(const json_t *object, const char *key, double otherwise)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : otherwise;
}

static bool row_is_time(const json_t *row, const char *metric)
{
    return metric_is_time(metric) && !json_object_get(row, ROW_UNIT);
}

/* Its unit lasts as long as the row. */
static struct scale row_scale(const json_t *row, const char *metric)
{
    const json_t *more = json_object_get(row, ROW_MORE_IS_BETTER);
    bool is_time = row_is_time(row, metric);
    return (struct scale){is_time ? NULL : text_of(row, ROW_UNIT, ""),
                          json_is_true(more) ? BETTER_MORE
                          : more || is_time  ? BETTER_LESS
                                             : BETTER_UNKNOWN};
}

/* In seconds if it is a time. Below 0 if the row has none that can be used. */
static double row_figure(const json_t *row, const char *metric)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    double figure = number_of(row, metric, -1);
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        if (!metric_is_time(metric) || strcmp(text_of(row, "time_unit", "ns"), units[i]) == 0)
            return figure <= LARGEST ? figure : -1;
        figure /= 1000;
    }
    return -1;
}

/* 0 if it cannot be used. A time of 0 is a failure, whereas a count of 0 is a result. */
static double row_level(const json_t *row, const char *metric)
{
    double figure = row_figure(row, metric);
    if (figure > COUNTER_ZERO)
        return figure;
    return figure >= 0 && !row_is_time(row, metric) ? COUNTER_ZERO : 0;
}

/*
 * Which aggregate a row is, or "" for a repetition, and its benchmark's name. In old files only a
 * suffix of the name tells.
 */
static const char *row_aggregate(const json_t *row, struct pool *pool, const char **name)
{
    static const char *const suffixes[] = {"_mean", "_median", "_stddev", "_cv", "_BigO", "_RMS"};
    *name = text_of(row, "run_name", text_of(row, "name", NULL));
    const char *type = text_of(row, "run_type", NULL);
    if (!*name || (type && strcmp(type, "aggregate") != 0))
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

static void add_repetition(struct benchmark *benchmark, const json_t *row, const char *metric,
                           struct pool *pool)
{
    if (json_is_true(json_object_get(row, "error_occurred"))) {
        const char *message = text_of(row, "error_message", "");
        benchmark->failure = pool_text(pool, "%.199s", *message ? message : "an error");
        benchmark->reported_error = true;
    } else if (json_is_true(json_object_get(row, "skipped"))) {
        const char *message = text_of(row, "skip_message", "");
        benchmark->skipped = pool_text(pool, "%.199s", *message ? message : "skipped");
    } else if (!scales_match(benchmark->scale, row_scale(row, metric))) {
        benchmark->failure = "its repetitions are in different units";
    } else if (row_level(row, metric) > 0) {
        POOL_APPEND(pool, benchmark->times, benchmark->count, row_level(row, metric));
    } else if (json_object_get(row, ROW_UNIT) && strcmp(metric, "real_time") == 0) {
        benchmark->failure = "its value is below 0, or too large";
    } else if (row_is_time(row, metric)) {
        benchmark->failure = pool_text(pool, "no valid %s and time_unit", metric);
    } else {
        benchmark->skipped = pool_text(pool, "no counter %s of 0 or more", metric);
    }
}

static void add_row(const struct gathering *gathering, struct gathered *entry,
                    const char *aggregate, const json_t *row)
{
    struct benchmark *benchmark = &entry->benchmark;
    const char *metric = gathering->metric;
    bool is_mean = strcmp(aggregate, "mean") == 0;
    if ((is_mean || !*aggregate) && row_level(row, "real_time") > 0) {
        benchmark->real_time = row_level(row, "real_time");
        benchmark->cpu_share = row_level(row, "cpu_time") / benchmark->real_time;
    }
    /* The second is from a program that gives Google Benchmark a memory manager. */
    if (is_mean || !*aggregate)
        benchmark->peak_bytes =
            fmax(benchmark->peak_bytes,
                 fmax(row_figure(row, PEAK_BYTES), row_figure(row, "max_bytes_used")));
    if (!*aggregate) {
        entry->last_repetition = number_of(row, "repetition_index", -1);
        benchmark->iterations = fmax(0, row_figure(row, "iterations"));
        benchmark->threads = fmax(0, row_figure(row, "threads"));
        add_repetition(benchmark, row, metric, gathering->pool);
    } else if (is_mean) {
        entry->summarised = true;
        benchmark->mean = row_level(row, metric);
        benchmark->repetitions = number_of(row, "repetitions", 0);
        /* Releases 1.5.0 to 1.5.4 write 0 there, and the count as the iterations. */
        if (benchmark->repetitions == 0 && json_object_get(row, "aggregate_name"))
            benchmark->repetitions = number_of(row, "iterations", 0);
        if (benchmark->mean == 0 && !metric_is_time(metric))
            benchmark->skipped = pool_text(gathering->pool, "no counter %s of 0 or more", metric);
    } else if (strcmp(aggregate, "median") == 0) {
        benchmark->median = row_level(row, metric);
    } else if (strcmp(aggregate, "stddev") == 0) {
        benchmark->deviation = row_figure(row, metric);
    }
}

/* Before release 1.5.4 rows have no place, and a namesake shows only by starting over. */
static bool starts_over(const struct gathered *entry, const char *aggregate, const json_t *row)
{
    if (entry->family >= 0 || (*aggregate && strcmp(aggregate, "mean") != 0))
        return false;
    return entry->summarised ||
           (!*aggregate && number_of(row, "repetition_index", INFINITY) <= entry->last_repetition);
}

/* The benchmark that a row belongs to, made if it is new. NULL once memory has run out. */
static struct gathered *owner_of(struct gathering *gathering, const char *name,
                                 const char *aggregate, const json_t *row)
{
    struct pool *pool = gathering->pool;
    struct gathered entry = {.family = number_of(row, "family_index", -1),
                             .instance = number_of(row, "per_family_instance_index", -1),
                             .arrival = gathering->count,
                             .last_repetition = -1};
    const char *key = pool_text(pool, "%.0f %.0f %s", entry.family, entry.instance, name);
    const json_t *place = json_object_get(gathering->places, key);
    if (pool->failed)
        return NULL;
    if (place && gathering->all &&
        !starts_over(&gathering->all[json_integer_value(place)], aggregate, row))
        return &gathering->all[json_integer_value(place)];
    entry.benchmark = (struct benchmark){pool_text(pool, "%s", name), .deviation = -1,
                                         .scale = row_scale(row, gathering->metric)};
    if (entry.benchmark.scale.unit)
        entry.benchmark.scale.unit = pool_text(pool, "%s", entry.benchmark.scale.unit);
    pool->failed |=
        json_object_set_new(gathering->places, key, json_integer((json_int_t)entry.arrival)) != 0;
    POOL_APPEND(pool, gathering->all, gathering->count, entry);
    return pool->failed ? NULL : &gathering->all[entry.arrival];
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct benchmark *)left)->name, ((const struct benchmark *)right)->name);
}

/* Namesakes go in the program's order, which random interleaving does not keep in the file. */
static int by_name_and_place(const void *left, const void *right)
{
    const struct gathered *a = left, *b = right;
    if (by_name(a, b) != 0)
        return by_name(a, b);
    if (a->family != b->family)
        return a->family < b->family ? -1 : 1;
    if (a->instance != b->instance)
        return a->instance < b->instance ? -1 : 1;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

/* Lists the benchmarks, each under a name of its own. */
static void list_apart(const struct gathering *gathering, struct wall_times *times)
{
    struct gathered *all = gathering->all;
    qsort(all, gathering->count, sizeof *all, by_name_and_place);
    for (size_t first = 0, end = 0; first < gathering->count; first = end) {
        while (end < gathering->count && by_name(&all[first], &all[end]) == 0)
            end++;
        size_t number = 1;
        for (size_t i = first; i < end; i++) {
            struct benchmark benchmark = all[i].benchmark;
            benchmark.namesakes = (int)(end - first);
            times->has_unit |= benchmark.scale.unit != NULL;
            times->has_plain_unit |= !benchmark.scale.better && !unit_is_rate(benchmark.scale.unit);
            while (i > first && bsearch(&benchmark, all, gathering->count, sizeof *all, by_name) &&
                   !gathering->pool->failed)
                benchmark.name =
                    pool_text(gathering->pool, "%s #%zu", all[i].benchmark.name, ++number);
            POOL_APPEND(gathering->pool, times->benchmarks, times->count, benchmark);
        }
    }
    if (times->count)
        qsort(times->benchmarks, times->count, sizeof *times->benchmarks, by_name);
}

bool wall_times_read(const json_t *rows, const char *metric, struct pool *pool,
                     struct wall_times *times, struct error *error)
{
    if (!json_is_array(rows))
        return FAIL(error, "not Google Benchmark JSON: its \"benchmarks\" are no list");
    struct gathering gathering = {metric, pool, .places = json_object()};
    const char *name = "";
    for (size_t i = 0; name && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *aggregate = row_aggregate(row, pool, &name);
        /* A complexity fit describes a family of benchmarks, and is not one itself. */
        if (!name || strcmp(aggregate, "BigO") == 0 || strcmp(aggregate, "RMS") == 0)
            continue;
        struct gathered *entry = owner_of(&gathering, name, aggregate, row);
        if (entry)
            add_row(&gathering, entry, aggregate, row);
    }
    json_decref(gathering.places);
    if (gathering.count)
        list_apart(&gathering, times);
    return name || FAIL(error, "an entry of \"benchmarks\" has no name");
}

double benchmark_median(const struct benchmark *benchmark)
{
    return benchmark->count ? stats_median(benchmark->times, benchmark->count)
                            : benchmark_aggregate(benchmark);
}

bool benchmark_scale(const struct wall_times *times, const struct benchmark *benchmark,
                     enum better asked, struct scale *scale, struct error *error)
{
    *scale = benchmark->scale;
    if (asked == BETTER_MORE && !times->has_unit)
        return FAIL(error, "--more-is-better does not go with a time");
    if (!scale->better)
        scale->better =
            unit_is_rate(scale->unit) && (!asked || times->has_plain_unit) ? BETTER_MORE : asked;
    return scale->better || FAIL(error,
                                 "%.200s is in '%s', which does not tell which way is better: give "
                                 "--more-is-better or --less-is-better",
                                 benchmark->name, scale->unit);
}

struct benchmark *wall_times_find(const struct wall_times *times, const char *name)
{
    struct benchmark key = {.name = name};
    return times->count ? bsearch(&key, times->benchmarks, times->count, sizeof key, by_name)
                        : NULL;
}
