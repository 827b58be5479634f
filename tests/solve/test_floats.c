/* What lode.h promises for float cells, from every kernel. `lode check` covers the shapes. */
#include "float_scores.h"
#include "internal.h"
#include "kernels/solvers.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { SIDE = 150, CELLS = SIDE * SIDE, BATCH = 40, SMALL_SIDE = 6 };

static double cells[CELLS];

/* One kernel, cell type, sweep, goal and size of blocks. */
struct setting {
    lode_solver *solver;
    lode_grid grid;
    bool narrow, down;
    double sign; /* of a cell that is better than 0 */
};

static void in_every_setting(void (*test)(const struct setting *))
{
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        for (unsigned bits = 0; bits < 16; bits++) {
            const bool narrow = bits & 1, down = bits & 2, smallest = bits & 4, tiny = bits & 8;
            lode_set_sweep(solver, down ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT);
            lode_set_goal(solver, smallest ? LODE_MIN : LODE_MAX);
            lode_set_threads(solver, tiny ? 3 : 1);
            solver_use_tiny_blocks(solver, tiny);
            test(&(struct setting){solver,
                                   {cells, narrow ? LODE_F32 : LODE_F64, SIDE, SIDE, SIDE},
                                   narrow,
                                   down,
                                   smallest ? -1 : 1});
        }
    }
}

static void put(const struct setting *setting, size_t step, size_t place, double gain)
{
    cell_set(cells, setting->grid.type, setting->down ? step * SIDE + place : place * SIDE + step,
             setting->sign * gain);
}

static void fill_steps(const struct setting *setting, size_t first, size_t end, double gain)
{
    for (size_t i = first * SIDE; i < end * SIDE; i++)
        put(setting, i / SIDE, i % SIDE, gain);
}

/* Every call's scores, back to back. The batch is of small windows at the top left. */
struct scores {
    double alone, with_path, line[SIDE], batch[BATCH];
};

static void solve_every_way(const struct setting *setting, lode_status status, struct scores *found)
{
    lode_solver *solver = setting->solver;
    const lode_grid *grid = &setting->grid;
    lode_grid batch[BATCH];
    size_t path[SIDE];
    for (size_t i = 0; i < BATCH; i++)
        batch[i] = i == 0 ? *grid : grid_part(grid, i, i, SMALL_SIDE, SMALL_SIDE);
    assert_int_equal(lode_gold_float(solver, grid, &found->alone), status);
    assert_int_equal(lode_gold_float_path(solver, grid, &found->with_path, path), status);
    assert_int_equal(lode_gold_float_final(solver, grid, found->line), status);
    assert_int_equal(lode_gold_float_batch(solver, batch, BATCH, found->batch), status);
}

static void assert_gain(const struct setting *setting, double gain)
{
    struct scores found;
    solve_every_way(setting, LODE_OK, &found);
    assert_true(found.alone == setting->sign * gain);
    assert_true(found.with_path == found.alone && found.batch[0] == found.alone);
}

static void sums_are_rounded_at_each_step(const struct setting *setting)
{
    const double large = setting->narrow ? 0x1p24 : 0x1p53;
    fill_steps(setting, 0, SIDE, 1);
    fill_steps(setting, 0, 1, large);
    assert_gain(setting, large);
    fill_steps(setting, 0, 1, 1);
    fill_steps(setting, SIDE - 2, SIDE - 1, large);
    assert_gain(setting, large + SIDE - 2);
}

static void walls_stop_paths(const struct setting *setting)
{
    fill_steps(setting, 0, SIDE, -1);
    fill_steps(setting, 77, 78, -INFINITY);
    assert_gain(setting, -INFINITY);
    put(setting, 77, SIDE - 1, -5);
    assert_gain(setting, -SIDE - 4);
}

/* The limit itself takes the largest float to infinity, and anything less leaves it alone. */
static void sums_overflow_and_walls_still_stop_them(const struct setting *setting)
{
    const double largest = setting->narrow ? FLT_MAX : DBL_MAX;
    const double limit = setting->narrow ? SAFE_FLOAT_LIMIT : SAFE_DOUBLE_LIMIT;
    fill_steps(setting, 0, SIDE,
               setting->narrow ? nextafterf(SAFE_FLOAT_LIMIT, 0) : nextafter(limit, 0));
    put(setting, 0, 3, largest);
    assert_gain(setting, largest);
    put(setting, 100, 3, limit);
    assert_gain(setting, INFINITY);
    fill_steps(setting, 140, 141, -INFINITY);
    assert_gain(setting, -INFINITY);
}

static void invalid_cells_are_found_where_no_path_goes(const struct setting *setting)
{
    const double invalid[] = {NAN, -NAN, INFINITY};
    const size_t places[][2] = {{0, 0}, {9, 9}, {71, SIDE - 1}, {SIDE - 1, 0}};
    struct scores found;
    for (size_t i = 0; i < 12; i++) {
        fill_steps(setting, 0, SIDE, -INFINITY);
        put(setting, places[i / 3][0], places[i / 3][1], invalid[i % 3]);
        solve_every_way(setting, LODE_ERROR_VALUE, &found);
    }
}

static void round_up_and_flush(void)
{
    fesetround(FE_UPWARD);
#ifdef __x86_64__
    enum { DENORMALS_ARE_ZERO = 0x40 };
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | DENORMALS_ARE_ZERO);
#endif
}

/* Half of the sums are subnormal, and the others inexact. */
static void the_callers_mode_changes_nothing(const struct setting *setting)
{
    for (int subnormal = 0; subnormal < 2; subnormal++) {
        const double unit = !subnormal ? 0.1 : setting->narrow ? 1e-44 : 1e-320;
        for (size_t i = 0; i < CELLS; i++)
            put(setting, i / SIDE, i % SIDE, unit * (double)(i * i % 97));
        struct scores expected, found;
        solve_every_way(setting, LODE_OK, &expected);
        assert_true(expected.alone != 0);
#pragma omp parallel num_threads(3)
        round_up_and_flush();
        round_up_and_flush(); /* LLVM's OpenMP puts the caller's mode back after a region */
        solve_every_way(setting, LODE_OK, &found);
        volatile double one = 1, tiny = 0x1p-100;
        assert_true(one + tiny > one);
#pragma omp parallel num_threads(3)
        fesetenv(FE_DFL_ENV);
        fesetenv(FE_DFL_ENV);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

static void each_kind_of_cell_has_its_own_calls(const struct setting *setting)
{
    const lode_grid whole = {cells, LODE_I32, 2, 2, 2};
    int64_t score;
    double sums[2];
    assert_int_equal(lode_gold(setting->solver, &setting->grid, &score), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_starry(setting->solver, &setting->grid, &score), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold_float(setting->solver, &whole, sums), LODE_ERROR_ARGUMENT);
    assert_int_equal(lode_gold_float(setting->solver, &setting->grid, NULL), LODE_ERROR_ARGUMENT);
    assert_int_equal(
        lode_gold_float_batch(setting->solver, (const lode_grid[]){setting->grid, whole}, 2, sums),
        LODE_ERROR_ARGUMENT);
}

static void run(void **state)
{
    in_every_setting(*(void (**)(const struct setting *)) * state);
}

#define EVERYWHERE(test)                                                                           \
    {                                                                                              \
        .name = #test, .test_func = run, .initial_state = &(void (*)(const struct setting *))      \
        {                                                                                          \
            test                                                                                   \
        }                                                                                          \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        EVERYWHERE(sums_are_rounded_at_each_step),
        EVERYWHERE(walls_stop_paths),
        EVERYWHERE(sums_overflow_and_walls_still_stop_them),
        EVERYWHERE(invalid_cells_are_found_where_no_path_goes),
        EVERYWHERE(the_callers_mode_changes_nothing),
        EVERYWHERE(each_kind_of_cell_has_its_own_calls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
