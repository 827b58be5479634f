/* Grids that are solved side by side, a lane each, against the reference on each by itself. */
#include "cells.h"
#include "guard.h"
#include "internal.h"
#include "random.h"
#include "solvers.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GRIDS = 600 };

static void check_batch(lode_problem problem, const lode_grid *grids, size_t count,
                        lode_sweep sweep, lode_goal goal)
{
    int64_t expected[MOST_GRIDS], scores[MOST_GRIDS];
    lode_solver *reference = lode_solver_new();
    lode_set_kernel(reference, "reference");
    lode_set_sweep(reference, sweep), lode_set_goal(reference, goal);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(
            (problem == LODE_GOLD ? lode_gold : lode_starry)(reference, grids + i, expected + i),
            LODE_OK);
    lode_solver_free(reference);
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(problem, &index, solver));) {
        lode_set_sweep(solver, sweep), lode_set_goal(solver, goal);
        lode_set_threads(solver, 1 + (int)(count % 3));
        if (!is_vector_kernel(index))
            continue;
        assert_int_equal((problem == LODE_GOLD ? lode_gold_batch
                                               : lode_starry_batch)(solver, grids, count, scores),
                         LODE_OK);
        assert_memory_equal(scores, expected, count * sizeof *scores);
    }
}

/* Each lies anywhere in random bytes, and two lie against the guard pages at their ends. */
static void check_mixture(lode_problem problem, size_t shapes, size_t most_side, uint64_t seed)
{
    enum { BYTES = 256 << 10 };
    struct guarded room = {0};
    uint8_t *bytes = guarded_place(&room, BYTES, GUARD_BEFORE);
    assert_non_null(bytes);
    struct random random = {seed, 0};
    for (size_t i = 0; i < BYTES; i++)
        bytes[i] =
            (uint8_t)(problem == LODE_GOLD       ? random_below(&random, 256)
                      : random_below(&random, 4) ? random_below(&random, seed % 2 ? 10 : LODE_STAR)
                                                 : LODE_STAR);
    lode_grid grids[MOST_GRIDS];
    const size_t count = shapes > 1 ? MOST_GRIDS - seed % 3 : 9 + random_below(&random, 70);
    for (size_t i = 0; i < count; i++) {
        struct random shape = {random_word(seed, random_below(&random, shapes)), 0};
        lode_grid *grid = grids + i;
        grid->type = problem == LODE_GOLD ? (lode_type)random_below(&shape, 3) : LODE_U8;
        grid->rows = 1 + random_below(&shape, most_side),
        grid->cols = 1 + random_below(&shape, most_side);
        grid->stride = grid->cols + (random_below(&shape, 2) ? 0 : random_below(&shape, 40));
        const size_t last =
            BYTES / cell_bytes(grid->type) - (grid->rows - 1) * grid->stride - grid->cols;
        grid->cells = bytes + (i == 1   ? 0
                               : i == 2 ? last
                                        : random_below(&random, last)) *
                                  cell_bytes(grid->type);
    }
    check_batch(problem, grids, count, (lode_sweep)(seed % 2), (lode_goal)(seed / 2 % 2));
    guarded_free(&room);
}

TEST(batches_of_one_shape)
{
    static const size_t sides[] = {4, 9, 20, 20, 70};
    for (uint64_t seed = 0; seed < 80; seed++) {
        check_mixture(LODE_GOLD, 1, sides[seed % 5], seed);
        if (seed < 30)
            check_mixture(LODE_STARRY, 1, min_size(sides[seed % 5], 40), seed);
    }
}

TEST(mixed_batches_are_sorted_by_shape)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        check_mixture(LODE_GOLD, seed < 2 ? 7 : 90, 14, seed);
        check_mixture(LODE_STARRY, seed < 2 ? 7 : 90, 10, seed);
    }
}

/* Their sums pass 16 bits many times, each game at its own pace. */
TEST(long_games_are_rebased)
{
    enum { COUNT = 40, STEPS = 700, WIDTH = 5 };
    static uint8_t cells[COUNT][STEPS * WIDTH];
    lode_grid down[COUNT], right[COUNT];
    struct random random = {1, 0};
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t at = 0; at < sizeof cells[i]; at++)
            cells[i][at] = (uint8_t)(i % 3 == 0 ? UINT8_MAX : random_below(&random, 6 * i));
        down[i] = (lode_grid){cells[i], LODE_U8, STEPS, WIDTH, WIDTH};
        right[i] = (lode_grid){cells[i], LODE_U8, WIDTH, STEPS, STEPS};
    }
    for (lode_goal goal = LODE_MAX; goal <= LODE_MIN; goal++) {
        check_batch(LODE_GOLD, down, COUNT, LODE_SWEEP_DOWN, goal);
        check_batch(LODE_GOLD, right, COUNT, LODE_SWEEP_RIGHT, goal);
    }
}

/* A bright edge on black spreads a line as far as it can go. Stretches take 128 rows, and not 129.
 */
TEST(the_widest_spread_of_a_stretch)
{
    enum { MOST_ROWS = 129, COLS = 3000 };
    static uint8_t cells[MOST_ROWS][COLS];
    memset(cells[0], UINT8_MAX, COLS);
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        solver_use_tiny_blocks(solver, true);
        for (size_t rows = MOST_ROWS - 2; is_vector_kernel(index) && rows <= MOST_ROWS; rows++) {
            int64_t line[MOST_ROWS];
            assert_int_equal(
                lode_gold_final(solver, &(lode_grid){cells, LODE_U8, rows, COLS, COLS}, line),
                LODE_OK);
            for (size_t row = 0; row < rows; row++)
                assert_int_equal(line[row], UINT8_MAX * (COLS - row));
        }
    }
}

/* Stars and then the largest number: 35 rows of 101 score 32724, and of 102 pass 16 bits. */
TEST(starry_boards_at_the_edge_of_their_lanes)
{
    enum { COUNT = 32, MOST_ROWS = 65, COLS = 3 };
    static const size_t cases[][2] = {{35, 101}, {35, 102}, {21, 254}, {22, 254},
                                      {64, 31},  {64, 32},  {64, 254}, {MOST_ROWS, 254}};
    static uint8_t squares[COUNT][MOST_ROWS * COLS];
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const size_t rows = cases[i][0];
        lode_grid boards[COUNT];
        for (size_t game = 0; game < COUNT; game++) {
            memset(squares[game], game == COUNT - 1 || game < 2 ? (int)cases[i][1] : 1,
                   sizeof squares[game]);
            memset(squares[game], LODE_STAR, game == 0 ? 0 : rows / 2 * COLS);
            boards[game] = (lode_grid){squares[game], LODE_U8, rows, COLS, COLS};
        }
        check_batch(LODE_STARRY, boards, COUNT, LODE_SWEEP_DOWN, LODE_MAX);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_one_shape),
        cmocka_unit_test(mixed_batches_are_sorted_by_shape),
        cmocka_unit_test(long_games_are_rebased),
        cmocka_unit_test(the_widest_spread_of_a_stretch),
        cmocka_unit_test(starry_boards_at_the_edge_of_their_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
