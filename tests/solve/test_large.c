/* Inputs that cross the real tile, band and checkpoint sizes, which `lode check` shrinks. */
#include "tasks.h"
#include "unit.h"

#include <stdlib.h>

static void check_task(struct task task)
{
    task_open(&task);
    lode_solver *solver = lode_solver_new();
    for (int threads = 1; threads <= 3; threads += 2) {
        bool right;
        lode_set_threads(solver, threads);
        assert_int_equal(task_run(solver, &task, &right), LODE_OK);
        assert_true(right);
    }
    lode_solver_free(solver);
    input_free(&task.input);
}

static void check_gold(const char *pattern, lode_type type, size_t steps, size_t width,
                       lode_task wanted)
{
    check_task((struct task){
        {&gold_problem, pattern, type, steps, width, 1, DEFAULT_SEED, .sweep = LODE_SWEEP_DOWN},
        .wanted = wanted});
    check_task((struct task){
        {&gold_problem, pattern, type, width, steps, 1, DEFAULT_SEED, .sweep = LODE_SWEEP_RIGHT},
        .wanted = wanted});
}

TEST(gold_across_tiles)
{
    check_gold("bytes", LODE_U8, 700, 17011, LODE_TASK_FINAL);
    check_gold("stripe", LODE_U8, 700, 9001, LODE_TASK_FINAL);
    check_gold("extremes", LODE_I16, 300, 9001, LODE_TASK_FINAL);
    check_gold("extremes", LODE_I32, 300, 4501, LODE_TASK_FINAL);
}

/* Threads get these one band at a time, and the stripe hands the last to wider lanes. */
TEST(gold_in_tall_tiles_of_one_band)
{
    check_gold("uniform", LODE_U8, 768, 45000, LODE_TASK_SCORE);
    check_gold("stripe", LODE_U8, 512, 20000, LODE_TASK_SCORE);
}

/* Rows that start within a cache line are tiled differently, but must take the same scratch. */
TEST(gold_batch_of_one_shape_at_two_alignments)
{
    enum { ROWS = 512, COLS = 4096, MISALIGNED = 8 };
    const struct workload workload = workload_of(&gold_problem, "bytes", ROWS + 1, COLS);
    int16_t *cells = aligned_alloc(64, (size_t)(ROWS + 1) * COLS * sizeof *cells);
    workload_fill(&workload, 0, 0, 0, &(lode_grid){cells, LODE_I16, ROWS + 1, COLS, COLS}, NULL);
    const lode_grid grids[] = {{cells, LODE_I16, 2, 2, 2},
                               {cells, LODE_I16, 2, 2, 2},
                               {cells + MISALIGNED, LODE_I16, ROWS, COLS, COLS},
                               {cells, LODE_I16, ROWS, COLS, COLS}};
    lode_solver *solver = lode_solver_new();
    int64_t scores[4], expected;
    assert_int_equal(lode_gold_batch(solver, grids, 4, scores), LODE_OK);
    lode_set_kernel(solver, "reference");
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(lode_gold(solver, &grids[i], &expected), LODE_OK);
        assert_int_equal(scores[i], expected);
    }
    lode_solver_free(solver);
    free(cells);
}

TEST(gold_along_its_length)
{
    check_gold("uniform", LODE_U8, 70001, 61, LODE_TASK_FINAL);
    check_gold("edges", LODE_U8, 70001, 61, LODE_TASK_FINAL);
}

TEST(gold_paths_through_two_levels_of_checkpoints)
{
    check_gold("uniform", LODE_U8, 17000, 301, LODE_TASK_PATH);
}

static void check_starry(const char *pattern, size_t rows, size_t cols, lode_task wanted)
{
    check_task((struct task){workload_of(&starry_problem, pattern, rows, cols), .wanted = wanted});
}

TEST(starry_paths_through_two_levels_of_checkpoints)
{
    check_starry("uniform", 2100, 200, LODE_TASK_PATH);
}

TEST(starry_boards_that_get_bounds)
{
    check_starry("dense", 500, 777, LODE_TASK_PATH);
    check_starry("gradient", 600, 500, LODE_TASK_PATH);
    check_starry("stripe", 700, 130, LODE_TASK_SCORE);
    check_starry("extremes", 1111, 70, LODE_TASK_PATH);
}

TEST(starry_boards_in_panels)
{
    check_starry("uniform", 1, 40000, LODE_TASK_PATH);
    check_starry("diagonal", 20, 50000, LODE_TASK_PATH);
    check_starry("bytes", 20, 50000, LODE_TASK_PATH);
}

/* The best path follows the one bright diagonal, whose last cells lie past index 2^32. */
TEST(gold_past_four_billion_cells)
{
    enum { SIDE = 66000 };
    if (!getenv("LODE_HUGE_TESTS"))
        skip();
    struct input input;
    struct error error;
    assert_true(input_allocate(&input, &gold_problem, LODE_U8, SIDE, SIDE, 1, &error));
    int64_t expected = 0, score;
    for (size_t i = 0; i < SIDE; i++)
        expected += ((uint8_t *)input.grids->cells)[i * SIDE + i] = (uint8_t)(1 + i % 251);
    size_t *path = malloc(SIDE * sizeof *path);
    lode_solver *solver = lode_solver_new();
    for (lode_sweep sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        lode_set_sweep(solver, sweep);
        assert_int_equal(lode_gold(solver, input.grids, &score), LODE_OK);
        assert_int_equal(score, expected);
        assert_int_equal(lode_gold_path(solver, input.grids, &score, path), LODE_OK);
        for (size_t i = 0; i < SIDE; i++)
            assert_int_equal(path[i], i);
    }
    lode_solver_free(solver);
    free(path);
    input_free(&input);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gold_across_tiles),
        cmocka_unit_test(gold_in_tall_tiles_of_one_band),
        cmocka_unit_test(gold_batch_of_one_shape_at_two_alignments),
        cmocka_unit_test(gold_along_its_length),
        cmocka_unit_test(gold_paths_through_two_levels_of_checkpoints),
        cmocka_unit_test(starry_paths_through_two_levels_of_checkpoints),
        cmocka_unit_test(starry_boards_that_get_bounds),
        cmocka_unit_test(starry_boards_in_panels),
        cmocka_unit_test(gold_past_four_billion_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
