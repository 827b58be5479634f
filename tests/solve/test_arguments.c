/* What lode.h promises for bad arguments. */
#include "kernel_table.h"
#include "unit.h"

static const int32_t cells[] = {-1, -9, -5, -7};
static const lode_grid grid = {cells, LODE_I32, 2, 2, 2};

static int open_solver(void **state)
{
    *state = lode_solver_new();
    return *state == NULL;
}

static int close_solver(void **state)
{
    lode_solver_free(*state);
    return 0;
}

static void malformed_grids_are_refused(void **state)
{
    const lode_grid malformed[] = {
        {NULL, LODE_I32, 2, 2, 2},      {cells, LODE_I32, 0, 2, 2},
        {cells, LODE_I32, 2, 0, 2},     {cells, LODE_I32, 2, 2, 1},
        {cells, (lode_type)5, 2, 2, 2}, {(const char *)cells + 1, LODE_I16, 1, 1, 1},
    };
    int64_t scores[2];
    for (size_t i = 0; i < sizeof malformed / sizeof malformed[0]; i++) {
        assert_int_equal(lode_gold(*state, &malformed[i], scores), LODE_ERROR_ARGUMENT);
        assert_int_equal(
            lode_gold_batch(*state, (const lode_grid[]){grid, malformed[i]}, 2, scores),
            LODE_ERROR_ARGUMENT);
    }
    assert_int_equal(lode_starry(*state, &grid, scores), LODE_ERROR_ARGUMENT);
    assert_null(lode_last_kernel(*state));
}

static void null_pointers_are_refused(void **state)
{
    const lode_fish fish = {(const uint8_t[]){0}, cells, LODE_I32, 1};
    int64_t score;
    size_t size;
    assert_int_equal(lode_gold(NULL, &grid, &score), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold(*state, NULL, &score), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold(*state, &grid, NULL), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold_final(*state, &grid, NULL), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold_path(*state, &grid, &score, NULL), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_starry_batch(*state, NULL, 1, &score), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_fishing(*state, &(lode_fish){NULL, cells, LODE_I32, 1}, &score),
                     LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_fishing_path(*state, &fish, &score, NULL, &size), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_kernel(*state, NULL), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_cpus(*state, NULL, 1), LODE_ERROR_ARGUMENT);
    assert_null(lode_solver_new_with_allocator(NULL, NULL, NULL));
}

static void nothing_is_a_valid_input(void **state)
{
    const lode_fish none = {NULL, NULL, LODE_U8, 0};
    int64_t score = 1;
    size_t caught = 1;
    assert_int_equal(lode_fishing(*state, &none, &score), LODE_OK);
    assert_int_equal(score, 0);
    assert_int_equal(lode_fishing_path(*state, &none, &score, NULL, &caught), LODE_OK);
    assert_int_equal(caught, 0);
    assert_int_equal(lode_gold_batch(*state, NULL, 0, NULL), LODE_OK);
}

static void sizes_past_the_limits_are_refused_unread(void **state)
{
    const size_t side = LODE_MAX_GRID_SIDE + 1;
    const uint8_t *bytes = (const uint8_t *)cells;
    int64_t score;
    assert_int_equal(lode_gold(*state, &(lode_grid){cells, LODE_U8, side, 1, 1}, &score),
                     LODE_ERROR_TOO_LARGE);
    assert_int_equal(lode_gold(*state, &(lode_grid){cells, LODE_U8, 1, side, side}, &score),
                     LODE_ERROR_TOO_LARGE);
    assert_int_equal(lode_gold(*state, &(lode_grid){cells, LODE_U8, 2, 1, SIZE_MAX}, &score),
                     LODE_ERROR_TOO_LARGE);
    assert_int_equal(
        lode_starry(*state, &(lode_grid){cells, LODE_U8, LODE_MAX_BOARD_ROWS + 1, 1, 1}, &score),
        LODE_ERROR_TOO_LARGE);
    assert_int_equal(
        lode_fishing(*state, &(lode_fish){bytes, cells, LODE_I32, LODE_MAX_I32_FISH + 1}, &score),
        LODE_ERROR_TOO_LARGE);
}

static void a_failed_setter_changes_nothing(void **state)
{
    int64_t score;
    assert_int_equal(lode_set_kernel(*state, "scalar"), LODE_OK);
    assert_int_equal(lode_set_kernel(*state, "fastest"), LODE_ERROR_UNKNOWN_KERNEL);
    for (size_t i = 0; i < kernel_count; i++)
        if (!kernel_runs_here(&kernel_table[i]))
            assert_int_equal(lode_set_kernel(*state, kernel_table[i].name), LODE_ERROR_CPU);
    assert_int_equal(lode_set_threads(*state, -1), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_threads(*state, LODE_MAX_THREADS + 1), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_sweep(*state, (lode_sweep)2), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_goal(*state, (lode_goal)2), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_set_cpus(*state, (const int[]){-1}, 1), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold(*state, &grid, &score), LODE_OK);
    assert_int_equal(score, -8);
    assert_string_equal(lode_last_kernel(*state), "scalar");
    assert_int_equal(lode_last_threads(*state), 1);
}

static void a_rung_takes_only_its_own_game(void **state)
{
    const lode_grid bytes = {cells, LODE_U8, 2, 2, 2};
    int64_t score;
    assert_int_equal(lode_set_kernel(*state, "rung-rolling"), LODE_OK);
    assert_int_equal(lode_gold(*state, &bytes, &score), LODE_ERROR_UNSUPPORTED);
    assert_int_equal(lode_starry(*state, &bytes, &score), LODE_ERROR_UNSUPPORTED);
    lode_set_sweep(*state, LODE_SWEEP_DOWN);
    assert_int_equal(lode_gold(*state, &grid, &score), LODE_ERROR_UNSUPPORTED);
    assert_int_equal(lode_gold(*state, &bytes, &score), LODE_OK);
}

#define WITH_SOLVER(test) cmocka_unit_test_setup_teardown(test, open_solver, close_solver)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_SOLVER(malformed_grids_are_refused),
        WITH_SOLVER(null_pointers_are_refused),
        WITH_SOLVER(nothing_is_a_valid_input),
        WITH_SOLVER(sizes_past_the_limits_are_refused_unread),
        WITH_SOLVER(a_failed_setter_changes_nothing),
        WITH_SOLVER(a_rung_takes_only_its_own_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
