#include "suites.h"

#include "cells.h"
#include "cpu.h"
#include "gen.h"
#include "kernel_table.h"
#include "offers.h"

#include <string.h>

const char *const suite_names[] = {"quick",    "ladder", "cache",   "scaling",
                                   "patterns", "full",   "targets", NULL};

#define RIGHT LODE_SWEEP_RIGHT
#define DOWN LODE_SWEEP_DOWN
#define MEBI ((size_t)1 << 20)

/* Sizes are part of the names, so they stay. SIDE x SIDE is the most that the reference checks. */
enum { SIDE = 4096, HUGE_SIDE = 16384, BOARD_SIDE = 512 };

/* ---- Kernels ---- */

static void offer_vectors(struct plan *plan, struct bench_case of, int threads, bool rivals)
{
    of.threads = threads;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        of.kernel = kernel->name;
        if (kernel->problem == of.workload.problem && kernel_runs_here(kernel) &&
            kernel->role == (rivals ? KERNEL_RIVAL : KERNEL_PRODUCT) &&
            (kernel->isa != ISA_generic || isa_widest() == ISA_generic))
            plan_offer(plan, of);
    }
}

static void offer_kernel(struct plan *plan, struct bench_case of, const char *kernel, int threads)
{
    of.kernel = kernel;
    of.threads = threads;
    plan_offer(plan, of);
}

static void offer_lineup(struct plan *plan, struct bench_case of, unsigned lineup)
{
    if (lineup & REFERENCE)
        offer_kernel(plan, of, "reference", 1);
    if (lineup & SCALAR)
        offer_kernel(plan, of, "scalar", 1);
    if (lineup & RIVALS)
        offer_vectors(plan, of, 1, true);
    if (lineup & VECTORS)
        offer_vectors(plan, of, 1, false);
    if (lineup & VECTORS_ON_TWO && plan->crew->most > 1)
        offer_vectors(plan, of, 2, false);
    if (lineup & VECTORS_ON_ALL && plan->crew->all > 1)
        offer_vectors(plan, of, THREADS_ALL, false);
    if (lineup & AUTOMATIC)
        offer_kernel(plan, of, "auto", THREADS_AUTO);
    of.path = true;
    if (lineup & PATHS)
        offer_vectors(plan, of, 1, false);
}

void offer(struct plan *plan, enum series series, struct workload workload, unsigned lineup)
{
    offer_lineup(plan, (struct bench_case){workload, .series = series}, lineup);
}

/* ---- What every suite has, so that any two machines have rows in common ---- */

static void offer_common(struct plan *plan)
{
    const struct workload workloads[] = {gold_grid(DOWN, "uniform", SIDE, SIDE),
                                         fish_row("uniform", 16 * MEBI),
                                         starry_board("uniform", BOARD_SIDE, BOARD_SIDE)};
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        struct bench_case of = {workloads[i], .series = SERIES_COMMON};
        offer_kernel(plan, of, "avx2", 1);
        offer_kernel(plan, of, "avx2", THREADS_ALL);
    }
}

/* ---- quick ---- */

static void offer_overview(struct plan *plan, struct workload workload, bool path)
{
    unsigned lineup = SCALAR | RIVALS | VECTORS | VECTORS_ON_ALL;
    offer_lineup(plan, (struct bench_case){workload, path, .series = SERIES_QUICK},
                 reference_is_affordable(&workload) ? lineup | REFERENCE : lineup);
}

/* The largest input has at least twice the bytes of the last caches. */
static void offer_quick(struct plan *plan)
{
    size_t rows = HUGE_SIDE;
    while (rows * HUGE_SIDE < 2 * crew_last_cache_bytes(plan->crew, plan->crew->all))
        rows *= 2;
    offer_overview(plan, gold_grid(RIGHT, "uniform", SIDE, SIDE), false);
    offer_overview(plan, gold_grid(DOWN, "uniform", 512, 1024), false);
    offer_overview(plan, gold_grid(DOWN, "uniform", SIDE, SIDE), false);
    offer_overview(plan, gold_grid(DOWN, "uniform", rows, HUGE_SIDE), false);
    offer_overview(plan, fish_row("uniform", 16 * MEBI), false);
    offer_overview(plan, starry_board("uniform", 100, 100), false);
    offer_overview(plan, starry_board("uniform", BOARD_SIDE, BOARD_SIDE), false);
}

/* ---- ladder ---- */

static void offer_ladder(struct plan *plan, struct workload workload)
{
    struct bench_case of = {workload, .series = SERIES_LADDER};
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        if (kernel->role == KERNEL_RUNG)
            offer_kernel(plan, of, kernel->name, kernel->threaded ? THREADS_ALL : 1);
    }
    offer_lineup(plan, of, VECTORS | VECTORS_ON_ALL);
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
    size_t beyond = 4 * crew_last_cache_bytes(plan->crew, plan->crew->all);
    for (int curve = 0; curve < 3; curve++) {
        for (size_t bytes = 8192; bytes / 2 < beyond; bytes *= 2) {
            struct workload workload =
                curve == 2 ? fish_row("uniform", bytes / 2) : grid_of(curve ? RIGHT : DOWN, bytes);
            offer(plan, SERIES_CACHE, workload,
                  RIVALS | VECTORS | (bytes >= MEBI / 4 ? VECTORS_ON_ALL : 0));
        }
    }
}

/* ---- scaling ---- */

static bool is_scaling_step(const struct crew *crew, int threads)
{
    bool doubled = (threads & (threads - 1)) == 0;
    return doubled || threads == crew->all || threads == crew->most ||
           crew_crosses_socket(crew, threads);
}

/* In weak scaling each thread brings its own share, across the sweep. */
static void offer_scaling_curve(struct plan *plan, enum series series, struct workload workload,
                                bool path)
{
    for (int threads = 1; threads <= plan->crew->most; threads++) {
        struct bench_case of = {workload, path, .series = series};
        if (series == SERIES_WEAK)
            *(workload.problem == LODE_FISHING ? &of.workload.rows : &of.workload.cols) *= threads;
        if (is_scaling_step(plan->crew, threads))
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
        offer_scaling_curve(plan, SERIES_STRONG, strong[i], false);
    for (size_t i = 0; i < sizeof weak / sizeof *weak; i++)
        offer_scaling_curve(plan, SERIES_WEAK, weak[i], false);
}

/* ---- patterns ---- */

static void offer_each_pattern(struct plan *plan, struct workload workload)
{
    for (const char *const *pattern = gen_patterns(workload.problem); *pattern; pattern++) {
        workload.pattern = *pattern;
        workload.type =
            strcmp(*pattern, "full-range") == 0 ? LODE_I32 : gen_narrowest_type(*pattern);
        offer(plan, SERIES_PATTERNS, workload, RIVALS | VECTORS);
    }
}

static void offer_patterns(struct plan *plan)
{
    offer_each_pattern(plan, gold_grid(DOWN, NULL, SIDE, SIDE));
    offer_each_pattern(plan, gold_grid(RIGHT, NULL, SIDE, SIDE));
    offer_each_pattern(plan, fish_row(NULL, 16 * MEBI));
    offer_each_pattern(plan, starry_board(NULL, BOARD_SIDE, BOARD_SIDE));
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
    offer_common(plan);
}

bool suite_offer_on(struct plan *plan, enum suite suite, struct workload workload, bool path)
{
    if (suite == SUITE_QUICK)
        offer_overview(plan, workload, path);
    else if (suite == SUITE_SCALING)
        offer_scaling_curve(plan, SERIES_STRONG, workload, path);
    else if (suite == SUITE_LADDER && !path)
        offer_ladder(plan, workload);
    else
        return false;
    return true;
}
