/* The cases behind the tables of speeds in docs/performance.md. */
#include "targets.h"

#include "kernel_sets.h"

enum { SIDE = 16384, TENFOLD_SIDE = 51811, FISH = 1 << 28, BOARD_SIDE = 1024 };

static void target(struct plan *plan, struct workload workload, unsigned kernels)
{
    offer_kernels(plan, (struct bench_case){workload, .series = SERIES_TARGETS}, VECTORS | kernels);
}

static struct workload down(size_t rows, size_t cols)
{
    return gold_grid(LODE_SWEEP_DOWN, "uniform", rows, cols);
}

static void offer_gold(struct plan *plan)
{
    target(plan, down(SIDE, SIDE), RIVALS | VECTORS_ON_ALL | PATHS | AUTOMATIC);
    target(plan, down(TENFOLD_SIDE, TENFOLD_SIDE), 0);
    target(plan, gold_grid(LODE_SWEEP_RIGHT, "uniform", SIDE, SIDE),
           REFERENCE | RIVALS | VECTORS_ON_ALL | PATHS | AUTOMATIC);
    target(plan, gold_grid(LODE_SWEEP_RIGHT, "uniform", TENFOLD_SIDE, TENFOLD_SIDE), 0);
    for (lode_sweep sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        struct workload digits = gold_grid(sweep, "uniform", SIDE, SIDE);
        target(plan, with_cells(LODE_I16, digits), 0);
        target(plan, with_cells(LODE_I32, digits), 0);
        digits.goal = LODE_MIN;
        target(plan, digits, 0);
    }
    target(plan, down(64, 4096), 0);
    target(plan, down(512, 1024), RIVALS);

    struct workload rodinia = gold_grid(LODE_SWEEP_DOWN, "rodinia", 100, 100000);
    rodinia.goal = LODE_MIN;
    target(plan, rodinia, RIVALS);
    target(plan, down(4000000, 64), RIVALS | VECTORS_ON_TWO);
    struct workload batch = down(100, 100);
    batch.count = 10000;
    target(plan, batch, 0);
    for (lode_sweep sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        const bool wide = sweep == LODE_SWEEP_RIGHT;
        target(plan, gold_grid(sweep, "bytes", 1080, 1920), PATHS);
        target(plan, gold_grid(sweep, "uniform", wide ? 8 : 4000000, wide ? 4000000 : 8),
               RIVALS | VECTORS_ON_ALL);
        batch = gold_grid(sweep, "uniform", 12, 12);
        batch.count = 100000;
        target(plan, batch, RIVALS | VECTORS_ON_ALL);
    }
}

static void offer_hard_gold(struct plan *plan, lode_sweep sweep)
{
    static const char *const patterns[] = {"bytes",    "constant", "extremes",
                                           "diagonal", "stripe",   "edges"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        target(plan, gold_grid(sweep, patterns[i], SIDE, SIDE), RIVALS);
    target(plan, gold_grid(sweep, "uniform", 16383, 16411), RIVALS);
    for (size_t side = 4; side <= 4096; side *= 2)
        target(plan, gold_grid(sweep, "uniform", side, side),
               (side <= 64 ? SCALAR : VECTORS_ON_ALL) | RIVALS | AUTOMATIC);
}

static void offer_fishing(struct plan *plan)
{
    target(plan, fish_row("uniform", FISH), REFERENCE | RIVALS | VECTORS_ON_TWO | VECTORS_ON_ALL);
    target(plan, fish_row("uniform", FISH / 16), PATHS);
    target(plan, with_cells(LODE_I32, fish_row("penalties", FISH / 4)), 0);
    target(plan, fish_row("colours256", FISH), 0);
    target(plan, fish_row("runs", FISH), 0);
    target(plan, with_cells(LODE_I32, fish_row("uniform", FISH)), REFERENCE);
}

static void offer_starry(struct plan *plan)
{
    static const char *const densities[] = {"uniform", "sparse", "dense"};
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        target(plan, starry_board(densities[i], BOARD_SIDE, BOARD_SIDE), RIVALS);
        target(plan, starry_board(densities[i], 8 * BOARD_SIDE, 8 * BOARD_SIDE), 0);
    }
    target(plan, starry_board("gradient", BOARD_SIDE, BOARD_SIDE), RIVALS);
    target(plan, starry_board("uniform", 100, 100), RIVALS);
    struct workload batch = starry_board("uniform", 16, 16);
    batch.count = 10000;
    target(plan, batch, RIVALS | VECTORS_ON_ALL);
    target(plan, starry_board("uniform", 2048, 2048), VECTORS_ON_TWO | PATHS);
    target(plan, starry_board("uniform", 4096, 4096), RIVALS | VECTORS_ON_TWO | PATHS);
    target(plan, starry_board("uniform", 32768, 512), 0);
}

void offer_targets(struct plan *plan)
{
    offer_gold(plan);
    offer_hard_gold(plan, LODE_SWEEP_DOWN);
    offer_hard_gold(plan, LODE_SWEEP_RIGHT);
    offer_fishing(plan);
    offer_starry(plan);
}
