/* One benchmark case and what was measured of it. */
#ifndef RECORD_ROW_H
#define RECORD_ROW_H

#include "gen.h"
#include "lode.h"

#include <stdbool.h>

/* An input and the question asked of it. */
struct workload {
    lode_problem problem;
    lode_sweep sweep; /* Gold Mine only, like the goal */
    lode_goal goal;
    lode_type type;
    const char *pattern; /* of the generator, or "file:NAME" */
    size_t rows;         /* for Fishing, the number of fish */
    size_t cols;
    size_t count; /* of grids in a batch; 0 means 1 */
};

/* What generates the case at `index` of a workload. */
struct gen_spec workload_spec(const struct workload *workload, size_t index);

/* The bytes of one cell or fish. */
size_t workload_item_bytes(const struct workload *workload);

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
};

/* Thread counts that are named, so that a case has one name on every machine. */
enum { THREADS_AUTO = 0, THREADS_ALL = -1 };

struct bench_case {
    struct workload workload;
    bool path;          /* whether the solve also finds the path */
    const char *kernel; /* as asked for, so perhaps "auto" */
    int threads;        /* likewise */
    int ranks;          /* of MPI, or 0 */
    unsigned series;
};

/* One repetition. The times are those of one solve. */
struct sample {
    uint64_t iterations;
    double seconds;
    double cpu_seconds; /* of the whole process */
};

/* What is not known stays zero, and is left out of the file. */
struct row {
    struct bench_case of;
    const struct sample *samples;
    size_t sample_count; /* at least 1 */
    size_t items;        /* cells or fish in one solve */
    size_t bytes;        /* of input */
    const char *kernel_used;
    int threads_used;
    const char *cpus;     /* where the threads were found to be bound, such as "0 2" or "0-3 0-3" */
    const char *baseline; /* the kernel that verified the answer, and that the speed-up is over */
    const char *score;    /* the verified one, of a file with one case */
    double baseline_seconds;
    double read_roof;    /* bytes a second */
    double compute_roof; /* lane operations a second */
    double operations;   /* the fewest lane operations that one solve needs */
    size_t scratch_bytes;
    double communication_seconds;
};

/* What follows from a row. A figure that cannot be had is 0. */
struct row_figures {
    double median;
    double mean;
    double deviation;
    double spread; /* as stats_spread() gives it */
    double speedup;
    double read_share;
    double compute_share;
    double roof_share; /* the larger of the two: the share of the roof that binds */
};

struct row_figures row_figures(const struct row *row);

/* The same row with its CPU times in place of its wall times. */
struct row_figures row_cpu_figures(const struct row *row);

struct name {
    char text[200];
};

/* Such as "gold/down/max/u8/uniform/512x1024". */
struct name workload_name(const struct workload *workload);

/* Such as "gold/down/max/u8/uniform/512x1024/avx2/threads:1". Names never change. */
struct name case_name(const struct bench_case *of);

#endif
