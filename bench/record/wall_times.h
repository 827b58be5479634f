/*
 * Google Benchmark's rows, from any project and release, reduced to one metric by benchmark. That
 * is the wall time, unless the caller asks for `cpu_time` or a counter.
 */
#ifndef RECORD_WALL_TIMES_H
#define RECORD_WALL_TIMES_H

#include "error.h"
#include "pool.h"

#include <jansson.h>

/* What a counter of 0 is read as, so that it has a logarithm. No time is as small. */
#define COUNTER_ZERO 1e-30

/* Times are seconds per iteration. Every figure is finite and above 0. */
struct benchmark {
    const char *name; /* of several that share one, the later ones end in " #2", " #3", ... */
    int namesakes;    /* how many share it, this one included */
    double *times;    /* one for each repetition */
    size_t count;
    /* From the aggregate rows, which are all that some files hold. Each is 0 if absent. */
    double mean, median, repetitions;
    double deviation;    /* below 0 if absent */
    double cpu_share;    /* cpu_time over real_time, or 0 */
    const char *failure; /* why it has no valid figure, or NULL */
    bool reported_error; /* and so the failure is in its own words */
    const char *skipped; /* why, or NULL */
};

/* The time of one that has only aggregates, or 0. */
static inline double benchmark_aggregate(const struct benchmark *benchmark)
{
    return benchmark->median > 0 ? benchmark->median : benchmark->mean;
}

struct wall_times {
    struct benchmark *benchmarks; /* sorted by name */
    size_t count;
};

bool metric_is_time(const char *metric);

/* Fills a zeroed struct. `metric` is a key of the rows. Lack of memory shows only in the pool. */
bool wall_times_read(const json_t *rows, const char *metric, struct pool *pool,
                     struct wall_times *times, struct error *error);

/* NULL if there is none of that name. */
struct benchmark *wall_times_find(const struct wall_times *times, const char *name);

#endif
