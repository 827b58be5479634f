/* Google Benchmark's rows, from any project and release, reduced to wall times by benchmark. */
#ifndef RECORD_WALL_TIMES_H
#define RECORD_WALL_TIMES_H

#include "error.h"
#include "pool.h"

#include <jansson.h>

/* All times are seconds per iteration, finite and above 0. */
struct benchmark {
    const char *name;
    double *times; /* one for each repetition */
    size_t count;
    /* From the aggregate rows, which are all that some files hold. Each is 0 if absent. */
    double mean, median, deviation, repetitions;
    const char *failure; /* why it has no valid time, or NULL */
    bool skipped;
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

/* Fills a zeroed struct. Lack of memory shows only in the pool. */
bool wall_times_read(const json_t *rows, struct pool *pool, struct wall_times *times,
                     struct error *error);

/* NULL if there is none of that name. */
struct benchmark *wall_times_find(const struct wall_times *times, const char *name);

#endif
