/* One benchmark case: a workload, and who solves it. */
#ifndef RECORD_BENCH_CASE_H
#define RECORD_BENCH_CASE_H

#include "workload.h"

/* The curves that a case is a point of, as bits. */
enum series {
    SERIES_COMMON = 1,
    SERIES_QUICK = 2,
    SERIES_LADDER = 4,
    SERIES_CACHE = 8,
    SERIES_STRONG = 16,
    SERIES_WEAK = 32,
    SERIES_PATTERNS = 64,
    SERIES_TARGETS = 128,
    SERIES_SCORE = 256,
    SERIES_SOAK = 512,
    SERIES_SHAPES = 1024,
};

/* In the order of those bits, and ended by NULL. */
extern const char *const series_names[];

/* Thread counts that are named, so that a case has one name on every machine. */
enum { THREADS_AUTO = 0, THREADS_ALL = -1 };

struct bench_case {
    struct workload workload;
    lode_task task;     /* the score or the path */
    const char *kernel; /* as asked for, so perhaps "auto" */
    int threads;        /* likewise */
    int ranks;          /* of MPI, or 0 */
    unsigned series;
};

/* Such as "gold/down/max/u8/uniform/512x1024/avx2/threads:1". Names never change. */
struct name case_name(const struct bench_case *of);

#endif
