/* The inside of a solver, and what every driver needs from it. */
#ifndef SOLVE_SOLVER_H
#define SOLVE_SOLVER_H

#include "internal.h"
#include "kernel_table.h"

/* Scratch is kept between solves, one block per use. */
enum scratch_use {
    SCRATCH_TILES,
    SCRATCH_LINES,
    SCRATCH_PATH,
    SCRATCH_SUFFIX_LIMITS,
    SCRATCH_BANDS,
    SCRATCH_BOUNDS,
    SCRATCH_GUESSES,
    SCRATCH_EVEN_STATE,
    SCRATCH_ODD_STATE,
    SCRATCH_ORDER,
    SCRATCH_TEAM,
    SCRATCH_USES
};

/* Memory from the solver's allocator. `start` is aligned to a cache line. */
struct block {
    void *allocated;
    char *start;
    size_t bytes;
};

/* The part of a whole solve that the work in hand stands for. */
struct progress_span {
    double start;
    double length;
};

/* The timings by which threads.c chooses a team or one thread for short solves of one size. */
struct thread_trial {
    double expected;
    double best[2]; /* of the time taken over that expected: alone, and in a team */
    unsigned solves;
};

struct lode_solver {
    lode_allocate_fn *allocate;
    lode_release_fn *release;
    void *allocator_context;
    struct block scratch[SCRATCH_USES];

    const struct kernel *kernels[PROBLEM_COUNT]; /* NULL if a problem has none of the chosen name */
    bool automatic;                              /* that name is "auto" */
    int threads;
    int *cpus;
    size_t cpu_count;
    lode_sweep sweep;
    lode_goal goal;
    bool tiny_blocks;
    struct cpu_traits cpu;

    lode_progress_fn *progress;
    void *progress_context;
    struct progress_span span;

    struct thread_trial trial;
    struct team *team; /* of the solve in hand, if it could use threads */
    int threads_used;  /* so far, by that solve */
    bool used_games;   /* likewise: games side by side, which take the widest kernel */
    const struct kernel *last_kernel;
    int last_threads;
};

bool block_allocate(lode_solver *solver, struct block *block, size_t bytes);
void block_release(lode_solver *solver, struct block *block);

/* At least `bytes` of scratch, or NULL. Its contents are lost if it has to grow. */
void *solver_scratch(lode_solver *solver, enum scratch_use use, size_t bytes);

/* Sizes stop at SIZE_MAX, which no allocation gets. */
static inline size_t times(size_t a, size_t b)
{
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t plus(size_t a, size_t b)
{
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

/* Reports `done` of `total` within the current span. False if the caller cancels. */
bool solver_go_on(const lode_solver *solver, size_t done, size_t total);

/* The scratch that a solve needs, in bytes. */
struct need {
    size_t least;
    size_t most;
};

#endif
