/* The vocabulary in which suites are written. */
#ifndef MEASURE_OFFERS_H
#define MEASURE_OFFERS_H

#include "plan.h"

static inline struct workload gold_grid(lode_sweep sweep, const char *pattern, size_t rows,
                                        size_t cols)
{
    return (struct workload){LODE_GOLD, sweep, LODE_MAX, LODE_U8, pattern, rows, cols, 1};
}

static inline struct workload fish_row(const char *pattern, size_t count)
{
    return (struct workload){.problem = LODE_FISHING, .pattern = pattern, .rows = count, .cols = 1};
}

static inline struct workload starry_board(const char *pattern, size_t rows, size_t cols)
{
    return (struct workload){
        .problem = LODE_STARRY, .pattern = pattern, .rows = rows, .cols = cols};
}

static inline struct workload with_cells(lode_type type, struct workload workload)
{
    workload.type = type;
    return workload;
}

/* Who runs on a workload, as bits. Each stands for one thread unless it says otherwise. */
enum lineup {
    REFERENCE = 1,
    SCALAR = 2,
    RIVALS = 4,  /* autovec, for each vector instruction set of this CPU */
    VECTORS = 8, /* avx2 and avx512 where they run; scalar where neither does */
    VECTORS_ON_ALL = 16,
    VECTORS_ON_TWO = 32,
    PATHS = 64, /* the vector kernels, finding the path */
    AUTOMATIC = 128,
};

void offer(struct plan *plan, enum series series, struct workload workload, unsigned lineup);

/* The rows of the speed targets in docs/performance.md. */
void offer_targets(struct plan *plan);

#endif
