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
        if (kernel->role != KERNEL_RUNG || !kernel_runs_here(kernel))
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_are_exact_at_their_bound_and_just_past_it),
        cmocka_unit_test(a_path_may_cross_a_cut_between_tiles_at_any_row),
        cmocka_unit_test(wide_and_narrow_tiles_work_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
