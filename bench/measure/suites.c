#include "suites.h"

#include "kernel_sets.h"
#include "kernel_table.h"
#include "pattern.h"
#include "shapes.h"
#include "targets.h"

#include <string.h>

const char *const suite_names[] = {"quick",   "ladder", "cache", "scaling", "patterns", "full",
                                   "targets", "shapes", "score", "soak",    NULL};

#define RIGHT LODE_SWEEP_RIGHT
#define DOWN LODE_SWEEP_DOWN
#define MEBI ((size_t)1 << 20)

/* Sizes are part of the names, so they stay. SIDE x SIDE is the most that the reference checks. */
enum { SIDE = 4096, HUGE_SIDE = 16384 };

/* ---- What every suite here has, so that any two machines have rows in common ---- */

/* The problem's usual size, swept down where there is a choice. */
static struct workload usual(const struct problem *problem)
{
    struct workload workload =
        workload_of(problem, "uniform", problem->usual_rows, problem->usual_cols);
    workload.sweep = problem->has_sweeps ? DOWN : workload.sweep;
    return workload;
}

static void offer_common(struct plan *plan)
{
    for (const struct problem *const *problem = problems; *problem; problem++) {
        struct bench_case of = {usual(*problem), .series = SERIES_COMMON};
        offer_kernel(plan, of, "avx2", 1);
        offer_kernel(plan, of, "avx2", THREADS_ALL);
    }
}

/* ---- quick ---- */

static void offer_overview(struct plan *plan, struct workload workload, lode_task task)
{
    unsigned kernels = SCALAR | RIVALS | VECTORS | VECTORS_ON_ALL;
    offer_kernels(plan, (struct bench_case){workload, task, .series = SERIES_QUICK},
                  workload_suits_reference(&workload) ? kernels | REFERENCE : kernels);
}

/* A path through a picture, a batch and a thin grid each have methods of their own. */
static void offer_other_methods(struct plan *plan)
{
    struct workload batch = gold_grid(RIGHT, "uniform", 12, 12);
    batch.count = 20000;
    const struct bench_case cases[] = {
        {gold_grid(DOWN, "bytes", 1080, 1920), LODE_TASK_PATH, .series = SERIES_QUICK},
        {batch, .series = SERIES_QUICK},
        {gold_grid(RIGHT, "uniform", 8, 1000000), .series = SERIES_QUICK}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        offer_kernels(plan, cases[i], REFERENCE | SCALAR | RIVALS | VECTORS);
}

/* The largest input has at least twice the bytes of the last caches. */
static void offer_quick(struct plan *plan)
{
    size_t rows = HUGE_SIDE;
    while (rows * HUGE_SIDE < 2 * pinning_last_cache_bytes(plan->pinning, plan->pinning->all))
        rows *= 2;
    offer_overview(plan, gold_grid(RIGHT, "uniform", SIDE, SIDE), LODE_TASK_SCORE);
    offer_overview(plan, gold_grid(DOWN, "uniform", 512, 1024), LODE_TASK_SCORE);
    offer_overview(plan, gold_grid(DOWN, "uniform", SIDE, SIDE), LODE_TASK_SCORE);
    offer_overview(plan, gold_grid(DOWN, "uniform", rows, HUGE_SIDE), LODE_TASK_SCORE);
    offer_other_methods(plan);
    offer_overview(plan, fish_row("uniform", 16 * MEBI), LODE_TASK_SCORE);
    offer_overview(plan, starry_board("uniform", 100, 100), LODE_TASK_SCORE);
    for (const struct problem *const *problem = problems; *problem; problem++)
        offer_overview(plan, usual(*problem), LODE_TASK_SCORE); /* those not yet offered */
}

/* ---- ladder ---- */

static void offer_ladder(struct plan *plan, struct workload workload)
{
    struct bench_case of = {workload, .series = SERIES_LADDER};
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        if (kernel->role == KERNEL_RUNG && kernel->problem == workload.problem->id &&
            kernel_sweeps(kernel, workload.sweep))
            offer_kernel(plan, of, kernel->name, kernel->threaded ? THREADS_ALL : 1);
    }
    offer_kernels(plan, of, VECTORS | VECTORS_ON_ALL);
}

/* ---- cache ---- */

/* A square, or twice as wide as tall. */
static struct workload grid_of(lode_sweep sweep, size_t bytes)
{
    size_t rows = 1;
    while (4 * rows * rows <= bytes)
        rows *= 2;
    return gold_grid(sweep, "uniform", rows, bytes / rows);
}

static void offer_cache(struct plan *plan)
{
    size_t beyond = 4 * pinning_last_cache_bytes(plan->pinning, plan->pinning->all);
    for (int curve = 0; curve < 3; curve++) {
        for (size_t bytes = 8192; bytes / 2 < beyond; bytes *= 2) {
            struct workload workload =
                curve == 2 ? fish_row("uniform", bytes / 2) : grid_of(curve ? RIGHT : DOWN, bytes);
            offer_kernels(plan, (struct bench_case){workload, .series = SERIES_CACHE},
                          RIVALS | VECTORS | (bytes >= MEBI / 4 ? VECTORS_ON_ALL : 0));
        }
    }
}

/* ---- scaling ---- */

static bool is_scaling_step(const struct pinning *pinning, int threads)
{
    bool doubled = (threads & (threads - 1)) == 0;
    return doubled || threads == pinning->all || threads == pinning->most ||
           pinning_crosses_socket(pinning, threads);
}

/* In weak scaling each thread brings its own share, across the sweep. */
static void offer_scaling_curve(struct plan *plan, enum series series, struct workload workload,
                                lode_task task)
{
    for (int threads = 1; threads <= plan->pinning->most; threads++) {
        struct bench_case of = {workload, task, .series = series};
        if (series == SERIES_WEAK)
            *(workload.problem->has_colours ? &of.workload.rows : &of.workload.cols) *= threads;
        if (is_scaling_step(plan->pinning, threads))
            offer_vectors(plan, of, threads, false);
    }
}

static void offer_scaling(struct plan *plan)
{
    const struct workload strong[] = {gold_grid(DOWN, "uniform", HUGE_SIDE, HUGE_SIDE),
                                      gold_grid(RIGHT, "uniform", HUGE_SIDE, HUGE_SIDE),
                                      fish_row("uniform", 128 * MEBI),
                                      starry_board("uniform", 1024, 1024)};
    const struct workload weak[] = {gold_grid(DOWN, "uniform", SIDE, HUGE_SIDE),
                                    fish_row("uniform", 32 * MEBI),
                                    starry_board("uniform", 256, 2048)};
    for (size_t i = 0; i < sizeof strong / sizeof *strong; i++)
        offer_scaling_curve(plan, SERIES_STRONG, strong[i], LODE_TASK_SCORE);
    for (size_t i = 0; i < sizeof weak / sizeof *weak; i++)
        offer_scaling_curve(plan, SERIES_WEAK, weak[i], LODE_TASK_SCORE);
}

/* ---- patterns ---- */

static void offer_each_pattern(struct plan *plan, struct workload workload)
{
    for (const struct pattern *pattern = workload.problem->patterns; pattern->name; pattern++) {
        bool wide = pattern->is_signed || strcmp(pattern->name, "full-range") == 0;
        workload.pattern = pattern->name;
        workload.type = wide ? LODE_I32 : LODE_U8;
        offer_kernels(plan, (struct bench_case){workload, .series = SERIES_PATTERNS},
                      RIVALS | VECTORS);
    }
}

static void offer_patterns(struct plan *plan)
{
    for (const struct problem *const *problem = problems; *problem; problem++) {
        struct workload workload = usual(*problem);
        offer_each_pattern(plan, workload);
        workload.sweep = RIGHT;
        if ((*problem)->has_sweeps)
            offer_each_pattern(plan, workload);
    }
}

void suite_offer(struct plan *plan, enum suite suite)
{
    /* The ladder goes first, so that its rows keep their order when other suites share them. */
    if (suite == SUITE_LADDER || suite == SUITE_FULL)
        offer_ladder(plan, gold_grid(DOWN, "uniform", SIDE, SIDE));
    if (suite == SUITE_QUICK || suite == SUITE_FULL)
        offer_quick(plan);
    if (suite == SUITE_CACHE || suite == SUITE_FULL)
        offer_cache(plan);
    if (suite == SUITE_SCALING || suite == SUITE_FULL)
        offer_scaling(plan);
    if (suite == SUITE_PATTERNS || suite == SUITE_FULL)
        offer_patterns(plan);
    if (suite == SUITE_TARGETS)
        offer_targets(plan);
    if (suite == SUITE_SHAPES)
        offer_shapes(plan);
    offer_common(plan);
}

bool suite_offer_on(struct plan *plan, enum suite suite, struct workload workload, lode_task task)
{
    if (suite == SUITE_QUICK)
        offer_overview(plan, workload, task);
    else if (suite == SUITE_SCALING)
        offer_scaling_curve(plan, SERIES_STRONG, workload, task);
    else if (suite == SUITE_LADDER && task == LODE_TASK_SCORE)
        offer_ladder(plan, workload);
    else
        return false;
    return true;
}
