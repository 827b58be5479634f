/* The rungs at the places that `lode check` reaches only by luck: lane bounds and tile cuts. */
#include "generated.h"
#include "kernel_table.h"
#include "ladder/tiles.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

static void assert_rungs_score(const lode_grid *grid, int64_t expected)
{
    lode_solver *solver = lode_solver_new();
    lode_set_sweep(solver, LODE_SWEEP_DOWN);
    lode_set_threads(solver, 3);
    size_t rungs = 0;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        if (kernel->role != KERNEL_RUNG || kernel->problem != LODE_GOLD ||
            !kernel_sweeps(kernel, LODE_SWEEP_DOWN) || !kernel_runs_here(kernel))
            continue;
        int64_t score = 0;
        assert_int_equal(lode_set_kernel(solver, kernel->name), LODE_OK);
        assert_int_equal(lode_gold(solver, grid, &score), LODE_OK);
        if (score != expected)
            fail_msg("%s gives %lld, not %lld", kernel->name, (long long)score,
                     (long long)expected);
        rungs++;
    }
    assert_true(rungs >= 3);
    lode_solver_free(solver);
}

/*
 * Column 0 gathers `spread` over 256 rows, while the far columns stay at 0. Then come `rows` rows
 * of 255, the last block, so a 16-bit lane would reach exactly spread + 255 * rows.
 */
static void assert_exact_with_spread(int32_t spread, size_t rows)
{
    enum { FIRST_ROWS = 256, COLS = 300 };
    uint8_t *cells = calloc(FIRST_ROWS + rows, COLS);
    assert_non_null(cells);
    int32_t wanted = spread;
    for (size_t row = 0; row < FIRST_ROWS; row++) {
        cells[row * COLS] = (uint8_t)(wanted < 255 ? wanted : 255);
        wanted -= cells[row * COLS];
    }
    assert_int_equal(wanted, 0);
    memset(cells + (size_t)FIRST_ROWS * COLS, 255, rows * COLS);
    lode_grid grid = {cells, LODE_U8, FIRST_ROWS + rows, COLS, COLS};
    assert_rungs_score(&grid, spread + 255 * (int64_t)rows);
    free(cells);
}

TEST(lanes_are_exact_at_their_bound_and_just_past_it)
{
    const size_t last_blocks[] = {5, TILE_ROWS, 128};
    for (size_t i = 0; i < 3; i++) {
        int32_t room = UINT16_MAX - 255 * (int32_t)last_blocks[i];
        assert_exact_with_spread(room, last_blocks[i]);
        assert_exact_with_spread(room + 1, last_blocks[i]);
    }
}

/* The only gold lies on one diagonal, which needs the whole depth of a ghost zone. */
TEST(a_path_may_cross_a_cut_between_tiles_at_any_row)
{
    enum { ROWS = 2 * TILE_ROWS + 1, COLS = TILE_COLS + 3 * TILE_ROWS };
    const size_t crossings[] = {1, TILE_ROWS - 1, TILE_ROWS, 2 * TILE_ROWS - 1, ROWS - 1};
    for (size_t i = 0; i < 10; i++) {
        uint8_t *cells = calloc(ROWS, COLS);
        assert_non_null(cells);
        size_t crossing = crossings[i / 2];
        for (size_t row = 0; row < ROWS; row++)
            cells[row * COLS +
                  (i % 2 ? TILE_COLS + row - crossing : TILE_COLS - 1 + crossing - row)] = 7;
        assert_rungs_score(&(lode_grid){cells, LODE_U8, ROWS, COLS, COLS}, (int64_t)7 * ROWS);
        free(cells);
    }
}

TEST(wide_and_narrow_tiles_work_side_by_side)
{
    struct input input = generate(&gold_problem, "stripe", LODE_U8, 600, 8400, 1);
    assert_rungs_score(input.grids, (int64_t)255 * 600);
    input_free(&input);
}

/* Stars for half of the rows and then the largest number: the most that 32 bits must hold. */
TEST(planes_are_exact_at_their_most_rows_and_refuse_more)
{
    enum { ROWS = 4096 };
    static uint8_t squares[ROWS + 1];
    memset(squares, LODE_STAR - 1, sizeof squares);
    memset(squares, LODE_STAR, ROWS / 2);
    lode_solver *solver = lode_solver_new();
    int64_t score = 0;
    assert_int_equal(lode_set_kernel(solver, "rung-planes"), LODE_OK);
    assert_int_equal(lode_starry(solver, &(lode_grid){squares, LODE_U8, ROWS, 1, 1}, &score),
                     LODE_OK);
    assert_int_equal(score, (int64_t)254 * 2049 * 2048);
    assert_int_equal(lode_starry(solver, &(lode_grid){squares, LODE_U8, ROWS + 1, 1, 1}, &score),
                     LODE_ERROR_UNSUPPORTED);
    lode_solver_free(solver);
}

TEST(slabs_pass_32_bits_on_a_long_grid)
{
    const size_t cols = (size_t)INT32_MAX / 255 + 100;
    uint8_t *cells = malloc(cols);
    assert_non_null(cells);
    memset(cells, 255, cols);
    lode_solver *solver = lode_solver_new();
    int64_t score = 0;
    assert_int_equal(lode_set_kernel(solver, "rung-slab"), LODE_OK);
    assert_int_equal(lode_gold(solver, &(lode_grid){cells, LODE_U8, 1, cols, cols}, &score),
                     LODE_OK);
    assert_int_equal(score, 255 * (int64_t)cols);
    lode_solver_free(solver);
    free(cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_are_exact_at_their_bound_and_just_past_it),
        cmocka_unit_test(a_path_may_cross_a_cut_between_tiles_at_any_row),
        cmocka_unit_test(wide_and_narrow_tiles_work_side_by_side),
        cmocka_unit_test(planes_are_exact_at_their_most_rows_and_refuse_more),
        cmocka_unit_test(slabs_pass_32_bits_on_a_long_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
