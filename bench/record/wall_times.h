/*
 * Google Benchmark's rows, from any project and release, reduced to one metric by benchmark. That
 * is the wall time, unless the caller asks for `cpu_time` or a counter.
 */
#ifndef RECORD_WALL_TIMES_H
#define RECORD_WALL_TIMES_H

#include "error.h"
#include "metric.h"
#include "pool.h"

#include <jansson.h>

/* Members that the rows of a plain list have, and Google Benchmark's do not. */
#define ROW_UNIT "lode unit"
#define ROW_MORE_IS_BETTER "lode more is better"

/* Times are seconds per iteration. Every figure is finite and above 0. */
struct benchmark {
    const char *name;   /* of several that share one, the later ones end in " #2", " #3", ... */
    int namesakes;      /* how many share it, this one included */
    struct scale scale; /* which may not say what is better: see benchmark_scale() */
    double *times;      /* one for each repetition */
    size_t count;
    /* From the aggregate rows, which are all that some files hold. Each is 0 if absent. */
    double mean, median, repetitions;
    double deviation;           /* below 0 if absent */
    double cpu_share;           /* cpu_time over real_time, or 0 */
    double real_time;           /* of the latest repetition, whatever the metric; or 0 */
    double iterations, threads; /* likewise; the iterations are those of all threads */
    double peak_bytes;          /* or 0 */
    const char *failure;        /* why it has no valid figure, or NULL */
    bool reported_error;        /* and so the failure is in its own words */
    const char *skipped;        /* why, or NULL */
};

/* The time of one that has only aggregates, or 0. */
static inline double benchmark_aggregate(const struct benchmark *benchmark)
{
    return benchmark->median > 0 ? benchmark->median : benchmark->mean;
}

/* Of its repetitions, which it sorts; or else its aggregate. */
double benchmark_median(const struct benchmark *benchmark);

struct wall_times {
    struct benchmark *benchmarks; /* sorted by name */
    size_t count;
    bool has_unit;       /* some figure is no time, */
    bool has_plain_unit; /* and no rate either, and does not say which way is better */
};

/* Fills a zeroed struct. `metric` is a key of the rows. Lack of memory shows only in the pool. */
bool wall_times_read(const json_t *rows, const char *metric, struct pool *pool,
                     struct wall_times *times, struct error *error);

/*
 * The scale of one of the benchmarks. Less time is better, and so is a higher rate. What the user
 * `asked` for holds for the other units, or for the rates if there are no others. It fails if that
 * leaves a figure with no direction.
 */
bool benchmark_scale(const struct wall_times *times, const struct benchmark *benchmark,
                     enum better asked, struct scale *scale, struct error *error);

/* NULL if there is none of that name. */
struct benchmark *wall_times_find(const struct wall_times *times, const char *name);

#endif
