/* Gold Mine's ways of sweeping that only large or contrived grids reach, against a plain loop. */
#include "answer.h"
#include "cells.h"
#include "generated.h"
#include "guard.h"
#include "internal.h"
#include "random.h"
#include "solvers.h"

#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

struct sweep {
    lode_grid grid;
    bool down;
    lode_goal goal;
};

static size_t width_of(const struct sweep *sweep)
{
    return sweep->down ? sweep->grid.cols : sweep->grid.rows;
}

static void sweep_plainly(const struct sweep *sweep, int64_t *line)
{
    const size_t width = width_of(sweep), steps = sweep->grid.rows * sweep->grid.cols / width;
    const int64_t sign = sweep->goal == LODE_MAX ? 1 : -1;
    for (size_t step = 0; step < steps; step++) {
        int64_t left = line[0];
        for (size_t i = 0; i < width; i++) {
            const int64_t here = line[i], right = line[min_size(i + 1, width - 1)];
            line[i] = sign * max_i64(max_i64(sign * left, sign * here), sign * right) +
                      grid_at(&sweep->grid, sweep->down ? step : i, sweep->down ? i : step);
            left = here;
        }
    }
}

/* A path traced back from a place must be legal, and earn what the line says that place has. */
static void check_trace(lode_solver *solver, const struct sweep *sweep, const int64_t *start,
                        const int64_t *expected, size_t end)
{
    const size_t width = width_of(sweep), steps = sweep->grid.rows * sweep->grid.cols / width;
    size_t *places = malloc((steps + 1) * sizeof *places);
    assert_non_null(places);
    places[0] = end;
    assert_int_equal(gold_trace_back(solver, &sweep->grid, start, places, places + 1), LODE_OK);
    assert_true(path_is_walk(places, steps + 1, width) && places[steps] == end);
    int64_t sum = start[places[0]];
    for (size_t step = 0; step < steps; step++)
        sum += grid_at(&sweep->grid, sweep->down ? step : places[step + 1],
                       sweep->down ? places[step + 1] : step);
    assert_int_equal(sum, expected[end]);
    free(places);
}

/*
 * Every vector kernel, tuned for any CPU, must take `start` to the same line as the plain loop. So
 * must a sweep that starts from no line, if that is zeros.
 */
static void check_sweep(const struct sweep *sweep, const int64_t *start, int threads)
{
    const size_t width = width_of(sweep), bytes = width * sizeof *start;
    int64_t *expected = malloc(bytes), *line = calloc(bytes, 1);
    assert_true(expected && line);
    const bool from_zeros = memcmp(start, line, bytes) == 0;
    sweep_plainly(sweep, memcpy(expected, start, bytes));
    static size_t turn;
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        if (!is_vector_kernel(index))
            continue;
        lode_set_sweep(solver, sweep->down ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT);
        lode_set_goal(solver, sweep->goal);
        lode_set_threads(solver, threads);
        for (size_t cpu = 0; cpu < COUNT(cpus); cpu++) {
            solver_tune_for(solver, cpus[cpu]);
            memcpy(line, start, bytes);
            assert_int_equal(from_zeros && (cpu + turn / 3) % 2
                                 ? lode_gold_final(solver, &sweep->grid, line)
                                 : gold_resume(solver, &sweep->grid, line),
                             LODE_OK);
            assert_memory_equal(line, expected, bytes);
        }
        const size_t ends[] = {0, width / 2, width - 1};
        check_trace(solver, sweep, start, expected, ends[turn++ % COUNT(ends)]);
    }
    free(expected);
    free(line);
}

struct shape {
    lode_type type;
    size_t rows, cols;
    const char *pattern;
};

/* The goal, the guard page, the padding and the threads take turns. */
static void check_shapes(const struct shape *shapes, size_t count, bool down)
{
    struct guarded_input copy = {0};
    for (size_t i = 0; i < count; i++) {
        const struct shape shape = shapes[i];
        struct input input =
            generate(&gold_problem, shape.pattern, shape.type, shape.rows, shape.cols, i);
        assert_true(
            guarded_input_set(&copy, &input, (enum guard_side)(i / 2 % 2), down ? 3 : i % 3));
        const struct sweep sweep = {copy.grid, down, (lode_goal)(i % 2)};
        int64_t *start = calloc(width_of(&sweep), sizeof *start);
        assert_non_null(start);
        check_sweep(&sweep, start, i % 3 == 2 ? 2 : 1);
        free(start);
        input_free(&input);
    }
    guarded_input_free(&copy);
}

/* Around the fewest rows, an iteration of 8 rows and a band, with lanes that must widen on the way.
 */
TEST(pipeline_shapes)
{
    static const struct shape shapes[] = {
        {LODE_U8, 2049, 512, "uniform"},     {LODE_U8, 2055, 1025, "bytes"},
        {LODE_U8, 4201, 520, "extremes"},    {LODE_U8, 1024, 2048, "constant"},
        {LODE_U8, 2056, 1030, "diagonal"},   {LODE_U8, 1031, 2100, "stripe"},
        {LODE_U8, 1025, 2100, "edges"},      {LODE_I16, 2050, 300, "full-range"},
        {LODE_I16, 513, 2100, "extremes"},   {LODE_I16, 2063, 256, "stripe"},
        {LODE_I32, 2051, 129, "full-range"}, {LODE_I32, 257, 2100, "extremes"},
    };
    check_shapes(shapes, COUNT(shapes), false);
}

/* Around a block, a pass of 4 rows and an epoch, and in several tiles. */
TEST(skewed_shapes)
{
    static const struct shape shapes[] = {
        {LODE_U8, 2, 8192, "bytes"},         {LODE_U8, 4, 8193, "bytes"},
        {LODE_U8, 131, 16639, "extremes"},   {LODE_U8, 7, 8255, "bytes"},
        {LODE_U8, 390, 2112, "stripe"},      {LODE_U8, 530, 4500, "diagonal"},
        {LODE_U8, 259, 8257, "edges"},       {LODE_U8, 9, 70001, "bytes"},
        {LODE_I16, 133, 8500, "full-range"}, {LODE_I16, 130, 4097, "extremes"},
        {LODE_I32, 129, 2049, "full-range"}, {LODE_I32, 66, 4543, "extremes"},
    };
    check_shapes(shapes, COUNT(shapes), true);
}

/*
 * Odd steps that fill up a first band, with lanes that must widen within it or after it. The slab
 * has no room for the tall shapes, so their wider lanes must pad the band too.
 */
TEST(pipeline_with_a_padded_band)
{
    static const struct shape shapes[] = {
        {LODE_U8, 2050, 769, "bytes"},     {LODE_U8, 2051, 1023, "stripe"},
        {LODE_U8, 2049, 900, "diagonal"},  {LODE_I16, 2055, 449, "full-range"},
        {LODE_I32, 2052, 250, "extremes"},
    };
    check_shapes(shapes, COUNT(shapes), false);
    static const size_t tall_cols[] = {700, 900, 1400};
    for (size_t i = 0; i < COUNT(tall_cols); i++)
        check_shapes(&(struct shape){LODE_U8, 12001, tall_cols[i], "stripe"}, 1, false);
}

/* A path's slab is the tallest, and lanes of 64 bits need the most room in it. */
TEST(path_through_the_tallest_slab)
{
    check_shapes(&(struct shape){LODE_I32, 8192, 75, "full-range"}, 1, false);
}

/* Around the lines that stay in registers or keep a table, and the slab's loads and stripes. */
TEST(lines_of_every_short_length)
{
    for (size_t width = 1, i = 0; width < 900; width += 1 + width / 7, i++) {
        const lode_type type = (lode_type)(i % 3);
        const char *pattern = type == LODE_U8 ? "bytes" : i % 2 ? "uniform" : "full-range";
        const size_t steps = 33 + i * 29 % 140;
        const struct shape down[] = {{type, steps, width, pattern},
                                     {LODE_I32, steps, width, "uniform"}};
        const struct shape right[] = {{type, width, steps, pattern},
                                      {LODE_U8, width, steps, "stripe"}};
        check_shapes(down, COUNT(down), true);
        check_shapes(right, COUNT(right), false);
    }
}

/* Long enough to be cut into stretches. On `edges` the probe finds that this would not pay. */
TEST(thin_shapes)
{
    static const struct shape shapes[] = {
        {LODE_U8, 2, 5121, "bytes"},         {LODE_U8, 1, 6000, "bytes"},
        {LODE_U8, 3, 300007, "bytes"},       {LODE_U8, 13, 40001, "stripe"},
        {LODE_I16, 7, 20011, "extremes"},    {LODE_U8, 5, 30000, "edges"},
        {LODE_I32, 14, 21001, "full-range"}, {LODE_U8, 17, 39000, "uniform"},
    };
    struct shape turned[COUNT(shapes)];
    for (size_t i = 0; i < COUNT(shapes); i++)
        turned[i] =
            (struct shape){shapes[i].type, shapes[i].cols, shapes[i].rows, shapes[i].pattern};
    check_shapes(shapes, COUNT(shapes), false);
    check_shapes(turned, COUNT(turned), true);
}

/* A lane of 32 bits takes int32 cells from -2^23 to 2^23 - 1. Any other may come at any step. */
TEST(one_cell_at_the_edge_of_its_lane)
{
    enum { STEPS = 150, MOST_WIDTH = 600, BOUND = 1 << 23 };
    static const int32_t outliers[] = {BOUND - 1, BOUND, -BOUND, -BOUND - 1, INT32_MAX, INT32_MIN};
    static const size_t widths[] = {20, 150, 420, MOST_WIDTH};
    static int32_t cells[STEPS * MOST_WIDTH];
    const int64_t start[MOST_WIDTH] = {0};
    for (size_t i = 0; i < COUNT(outliers) * COUNT(widths) * 2; i++) {
        const size_t width = widths[i / 2 % COUNT(widths)], count = STEPS * width;
        struct random random = {i, 0};
        for (size_t at = 0; at < count; at++)
            cells[at] = random_below(&random, 2) ? BOUND - 1 : -BOUND;
        cells[i % 3 ? count - 1 - random_below(&random, count / 2) : count - 1] =
            outliers[i / 2 / COUNT(widths)];
        const size_t cols = i % 2 ? width : STEPS;
        for (lode_goal goal = LODE_MAX; goal <= LODE_MIN; goal++)
            check_sweep(&(struct sweep){{cells, LODE_I32, count / cols, cols, cols}, i % 2, goal},
                        start, 1);
    }
}

/* Rows that all begin within a cache line have their first steps taken apart. */
TEST(pipeline_after_a_misaligned_head)
{
    enum { ROWS = 260, COLS = 2064, SKIPPED = 5 };
    struct input input = generate(&gold_problem, "full-range", LODE_I32, ROWS, COLS, 1);
    const int64_t start[ROWS] = {0};
    check_sweep(
        &(struct sweep){grid_part(input.grids, 0, SKIPPED, ROWS, COLS - SKIPPED), false, LODE_MAX},
        start, 1);
    input_free(&input);
}

/*
 * The pipeline holds scores from 2^14 below that of row 0 to 2^14 - 1 above. One row starts `lead`
 * ahead and gains 4080 a strip on the rest, so it meets that bound exactly at the fourth strip, or
 * passes it by one. It may be row 0, which the rest then trail. With the last leads it starts
 * there.
 */
TEST(pipeline_spread_from_row_0)
{
    enum { ROWS = 2049, COLS = 512, BOUND = 1 << 14, FOUR_STRIPS = 4 * 16 * UINT8_MAX };
    static const struct {
        size_t row;
        int64_t lead;
        size_t bright_steps;
    } cases[] = {
        {900, BOUND - 1 - FOUR_STRIPS, 64},
        {900, BOUND - FOUR_STRIPS, 64},
        {0, BOUND - FOUR_STRIPS, 64},
        {0, BOUND + 1 - FOUR_STRIPS, 64},
        {ROWS - 1, BOUND - 1, COLS},
        {0, BOUND, COLS},
        {900, BOUND, 0},
        {900, 4 * BOUND, 0},
        {900, (int64_t)1 << 40, COLS}, /* bytes in 64-bit lanes */
    };
    static uint8_t cells[ROWS][COLS];
    for (size_t i = 0; i < COUNT(cases); i++) {
        int64_t start[ROWS] = {0};
        start[cases[i].row] = cases[i].lead;
        memset(cells, 0, sizeof cells);
        memset(cells[cases[i].row], UINT8_MAX, cases[i].bright_steps);
        check_sweep(&(struct sweep){{cells, LODE_U8, ROWS, COLS, COLS}, false, LODE_MAX}, start, 1);
    }
}

/* The spread bursts in a late band, near its top or its bottom, so earlier bands must be kept. */
TEST(pipeline_resumes_from_the_last_whole_band)
{
    enum { ROWS = 1400, COLS = 1536 };
    static uint8_t cells[ROWS][COLS];
    const int64_t start[ROWS] = {0};
    for (size_t i = 0; i < 3; i++) {
        struct random random = {i, 0};
        for (size_t at = 0; at < sizeof cells; at++)
            cells[at / COLS][at % COLS] = (uint8_t)(90 + random_below(&random, 10));
        memset(&cells[i == 0 ? 30 : ROWS - 1][i == 2 ? 600 : 1030], UINT8_MAX, 400);
        check_sweep(&(struct sweep){{cells, LODE_U8, ROWS, COLS, COLS}, false, LODE_MAX}, start, 1);
    }
}

/* After a dim first row, an 8-bit lane reaches 254, which holds, or more, which does not. */
TEST(byte_lanes_at_their_ceiling)
{
    enum { ROWS = 40, MOST_COLS = 1025 };
    static const size_t widths[] = {2, 31, 64, 97, 256, 257, 1024, MOST_COLS};
    static uint8_t cells[ROWS * MOST_COLS];
    const int64_t start[MOST_COLS] = {0};
    for (size_t i = 0; i < COUNT(widths); i++) {
        for (int reached = 254; reached <= 256; reached++) {
            const size_t cols = widths[i];
            memset(cells, 0, sizeof cells);
            memset(cells + 3 * cols, 200, cols);
            memset(cells + (ROWS - 1) * cols, reached - 200, cols - 1);
            for (lode_goal goal = LODE_MAX; goal <= LODE_MIN; goal++)
                check_sweep(&(struct sweep){{cells, LODE_U8, ROWS, cols, cols}, true, goal}, start,
                            1);
        }
    }
}

/* Two lines of 8-bit lanes meet in the middle, where their sum may be what reaches 255. */
TEST(byte_lanes_that_meet)
{
    enum { MOST_ROWS = 41, MOST_COLS = 257 };
    static const size_t widths[] = {2, 33, 100, 128, 129, 256, MOST_COLS};
    static uint8_t cells[MOST_ROWS * MOST_COLS];
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_GOLD, &index, solver));) {
        lode_set_sweep(solver, LODE_SWEEP_DOWN);
        for (size_t i = 0; i < COUNT(widths) * 2 * 3 * 3; i++) {
            const size_t cols = widths[i / 18], rows = MOST_ROWS - i / 9 % 2;
            const size_t second_rows[] = {rows - 3, rows / 2, 5}, second = second_rows[i / 3 % 3];
            const int64_t sum = 254 + (int64_t)(i % 3);
            memset(cells, 0, sizeof cells);
            cells[3 * cols + cols - 1] = 200;
            cells[second * cols + cols - 2] = (uint8_t)(sum - 200);
            int64_t score;
            assert_int_equal(
                lode_gold(solver, &(lode_grid){cells, LODE_U8, rows, cols, cols}, &score), LODE_OK);
            assert_int_equal(score, sum);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pipeline_shapes),
        cmocka_unit_test(skewed_shapes),
        cmocka_unit_test(pipeline_with_a_padded_band),
        cmocka_unit_test(path_through_the_tallest_slab),
        cmocka_unit_test(lines_of_every_short_length),
        cmocka_unit_test(thin_shapes),
        cmocka_unit_test(one_cell_at_the_edge_of_its_lane),
        cmocka_unit_test(pipeline_after_a_misaligned_head),
        cmocka_unit_test(pipeline_spread_from_row_0),
        cmocka_unit_test(pipeline_resumes_from_the_last_whole_band),
        cmocka_unit_test(byte_lanes_at_their_ceiling),
        cmocka_unit_test(byte_lanes_that_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
