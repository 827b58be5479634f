/* What suites are written in: workloads, and the sets of kernels that run on them. */
#ifndef MEASURE_KERNEL_SETS_H
#define MEASURE_KERNEL_SETS_H

#include "plan.h"

static inline struct workload gold_grid(lode_sweep sweep, const char *pattern, size_t rows,
                                        size_t cols)
{
    struct workload workload = workload_of(&gold_problem, pattern, rows, cols);
    workload.sweep = sweep;
    return workload;
}

static inline struct workload fish_row(const char *pattern, size_t count)
{
    return workload_of(&fishing_problem, pattern, count, 1);
}

static inline struct workload starry_board(const char *pattern, size_t rows, size_t cols)
{
    return workload_of(&starry_problem, pattern, rows, cols);
}

static inline struct workload with_cells(lode_type type, struct workload workload)
{
    workload.type = type;
    return workload;
}

/* Who runs on a workload, as bits. Each stands for one thread unless it says otherwise. */
enum kernel_set {
    REFERENCE = 1,
    SCALAR = 2,
    RIVALS = 4,  /* autovec, for each vector instruction set of this CPU */
    VECTORS = 8, /* avx2 and avx512 where they run; scalar where neither does */
    VECTORS_ON_ALL = 16,
    VECTORS_ON_TWO = 32,
    PATHS = 64, /* the vector kernels, finding the path */
    AUTOMATIC = 128,
};

/* Each offers a case to the plan with its kernel and threads filled in: one kernel, */
void offer_kernel(struct plan *plan, struct bench_case of, const char *kernel, int threads);

/* the vector kernels, or their rivals, */
void offer_vectors(struct plan *plan, struct bench_case of, int threads, bool rivals);

/* and the kernel sets whose bits are in `kernels`. */
void offer_kernels(struct plan *plan, struct bench_case of, unsigned kernels);

#endif
