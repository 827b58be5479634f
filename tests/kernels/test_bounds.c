/* A lane that wraps trips no sanitizer, so these inputs stand on each bound, and just past it. */
#include "cells.h"
#include "internal.h"
#include "solvers.h"

#include <stdlib.h>
#include <string.h>

static void *filled(lode_type type, size_t count, int32_t value)
{
    char *cells = malloc(count * cell_bytes(type));
    assert_non_null(cells);
    for (size_t i = 0; i < count; i++)
        memcpy(cells + i * cell_bytes(type), &value, cell_bytes(type)); /* little-endian */
    return cells;
}

/* The best cells for each goal: of each type, and then those that int32 lanes take. */
enum { SMALL_I32 = LODE_I32 + 1 };
static const int32_t best_cell[2][SMALL_I32 + 1] = {
    {UINT8_MAX, INT16_MAX, INT32_MAX, (1 << 23) - 1}, {0, INT16_MIN, INT32_MIN, -(1 << 23)}};

/* Every cell is the best there is, and one place leads by `lead`: it ends as high as a lane can. */
static void check_lead(lode_solver *solver, size_t kind, size_t steps, size_t width, int64_t lead)
{
    const lode_type type = (lode_type)min_size(kind, LODE_I32);
    const int64_t start = -1000;
    int64_t *line = malloc(width * sizeof *line);
    assert_non_null(line);
    for (int variant = 0; variant < 4; variant++) {
        const lode_goal goal = (lode_goal)(variant / 2);
        const bool down = variant % 2;
        const int64_t signed_lead = goal == LODE_MAX ? lead : -lead;
        void *cells = filled(type, steps * width, best_cell[goal][kind]);
        const size_t cols = down ? width : steps;
        const lode_grid grid = {cells, type, down ? steps : width, cols, cols};
        for (size_t place = 0; place < width; place++)
            line[place] = start + (place == 1 ? signed_lead : 0);
        lode_set_goal(solver, goal);
        lode_set_sweep(solver, down ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT);
        assert_int_equal(gold_resume(solver, &grid, line), LODE_OK);
        for (size_t place = 0; place < width; place++)
            assert_int_equal(line[place], start + (int64_t)steps * best_cell[goal][kind] +
                                              (place <= steps + 1 ? signed_lead : 0));
        free(cells);
    }
    free(line);
}

TEST(gold_spread_at_each_lane_width)
{
    static const struct {
        size_t type;
        size_t steps;
        int64_t largest_lead;
    } bounds[] = {
        {LODE_U8, 128, UINT16_MAX - 128 * 255},
        {LODE_U8, 7, UINT16_MAX - 7 * 255},
        {LODE_U8, 300, UINT16_MAX - 128 * 255},
        {LODE_U8, 128, UINT32_MAX - 128 * 255},
        {LODE_I16, 128, UINT32_MAX - 128 * 65535},
        {LODE_I16, 64, UINT32_MAX - 64 * 65535},
        {LODE_U8, 100, INT32_MAX - 100 * 255},    /* the rolling lines */
        {LODE_I16, 100, INT32_MAX - 100 * 32768}, /* likewise */
        {SMALL_I32, 128, UINT32_MAX - 128 * (((int64_t)1 << 24) - 1)},
        {LODE_I32, 130, ((int64_t)1 << 62) - 2}, /* the most that two scores can differ */
    };
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        for (size_t i = 0; i < sizeof bounds / sizeof bounds[0]; i++) {
            for (int64_t past = 0; past <= 1; past++) {
                check_lead(solver, bounds[i].type, bounds[i].steps, 20,
                           bounds[i].largest_lead + past);
                check_lead(solver, bounds[i].type, bounds[i].steps, 450,
                           bounds[i].largest_lead + past);
            }
        }
    }
}

/* The same on lines long enough for the skewed sweep and the pipeline, which tests a whole tile. */
TEST(gold_spread_on_long_lines)
{
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        for (int64_t past = 0; is_vector_kernel(index) && past <= 1; past++) {
            check_lead(solver, LODE_U8, 128, 8200, UINT16_MAX - 128 * 255 + past);
            check_lead(solver, LODE_I16, 256, 2100, UINT32_MAX - 256 * 65535 + past);
        }
    }
}

/* One bright column on black: the spread grows by 255 a step until 16 bits must hand on. */
TEST(gold_spread_that_grows_within_a_tile)
{
    enum { SIDE = 700 };
    uint8_t *cells = filled(LODE_U8, SIDE * SIDE, 0);
    for (size_t i = 0; i < SIDE; i++)
        cells[i * SIDE] = cells[i] = UINT8_MAX;
    const lode_grid grid = {cells, LODE_U8, SIDE, SIDE, SIDE};
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        for (lode_sweep sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
            int64_t line[SIDE];
            lode_set_sweep(solver, sweep);
            assert_int_equal(lode_gold_final(solver, &grid, line), LODE_OK);
            for (size_t place = 0; place < SIDE; place++)
                assert_int_equal(line[place], UINT8_MAX * (SIDE - place));
        }
    }
    free(cells);
}

/* Alternating colours, so every fish is caught, and each adds the most that it can to a sum. */
TEST(fishing_sums_over_the_longest_streams)
{
    /* Bytes are summed 2^23 at a time. 2^16 more would pass 31 bits. */
    enum { COUNT = (1 << 23) + (1 << 16) + 3, WORDS = (1 << 21) + (1 << 17) + 3 };
    uint8_t *colours = filled(LODE_U8, COUNT, 0), *bytes = filled(LODE_U8, COUNT, UINT8_MAX);
    int32_t *words = filled(LODE_I32, WORDS, INT32_MAX);
    for (size_t i = 0; i < COUNT; i += 2)
        colours[i] = UINT8_MAX;
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_FISHING, &index, solver));) {
        int64_t score;
        assert_int_equal(lode_fishing(solver, &(lode_fish){colours, bytes, LODE_U8, COUNT}, &score),
                         LODE_OK);
        assert_int_equal(score, (int64_t)COUNT * UINT8_MAX);
        assert_int_equal(
            lode_fishing(solver, &(lode_fish){colours, words, LODE_I32, WORDS}, &score), LODE_OK);
        assert_int_equal(score, (int64_t)WORDS * INT32_MAX);
    }
    free(colours);
    free(bytes);
    free(words);
}

/* Stars and then the largest number is the best that a board of this height can score. */
static void check_best_board(lode_solver *solver, size_t rows, uint8_t number)
{
    enum { COLS = 2 };
    const size_t stars = rows / 2;
    uint8_t *squares = filled(LODE_U8, rows * COLS, number);
    memset(squares, LODE_STAR, stars * COLS);
    int64_t score;
    assert_int_equal(lode_starry(solver, &(lode_grid){squares, LODE_U8, rows, COLS, COLS}, &score),
                     LODE_OK);
    assert_int_equal(score, number * (stars + 1) * (rows - stars));
    free(squares);
}

TEST(starry_scores_at_each_lane_width)
{
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_STARRY, &index, solver));) {
        check_best_board(solver, 119, 9); /* 32400 */
        check_best_board(solver, 120, 9); /* 32940 */
        for (size_t rows = 2; rows < 24; rows++)
            check_best_board(solver, rows, 254);
        for (size_t rows = 128; rows <= 130; rows++) /* the prepass's own 16 bits */
            check_best_board(solver, rows, 254);
        check_best_board(solver, 5814, 254); /* 2147203224 */
        check_best_board(solver, 5815, 254); /* 2147941856 */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gold_spread_at_each_lane_width),
        cmocka_unit_test(gold_spread_on_long_lines),
        cmocka_unit_test(gold_spread_that_grows_within_a_tile),
        cmocka_unit_test(fishing_sums_over_the_longest_streams),
        cmocka_unit_test(starry_scores_at_each_lane_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
