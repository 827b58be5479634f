/* The references judge every other kernel, so here they are judged by trying every path. */
#include "cells.h"
#include "generated.h"
#include "random.h"
#include "unit.h"

enum { LONGEST = 6, MOST_FISH = 11, ROUNDS = 400 };

static int open_solver(void **state)
{
    *state = lode_solver_new();
    return lode_set_kernel(*state, "reference");
}

static int close_solver(void **state)
{
    lode_solver_free(*state);
    return 0;
}

/* Path number `code` of width * 3^(steps - 1). It may leave the grid, which rescoring refuses. */
static void decode_path(size_t code, size_t steps, size_t width, size_t *path)
{
    path[0] = code % width;
    code /= width;
    for (size_t step = 1; step < steps; step++, code /= 3)
        path[step] = path[step - 1] + code % 3 - 1;
}

static size_t path_count(size_t steps, size_t width)
{
    return steps == 1 ? width : 3 * path_count(steps - 1, width);
}

static void check_gold(lode_solver *solver, const lode_grid *grid, lode_sweep sweep, lode_goal goal)
{
    const size_t steps = sweep == LODE_SWEEP_DOWN ? grid->rows : grid->cols;
    const size_t width = grid->rows + grid->cols - steps;
    const int64_t sign = goal == LODE_MAX ? 1 : -1;
    int64_t ending[LONGEST], best = INT64_MIN, score, line[LONGEST];
    size_t path[LONGEST];
    for (size_t place = 0; place < width; place++)
        ending[place] = INT64_MIN;
    for (size_t code = 0; code < path_count(steps, width); code++) {
        decode_path(code, steps, width, path);
        if (rescore_grid(&gold_problem, *grid, sweep, path, &score)) {
            ending[path[steps - 1]] = max_i64(ending[path[steps - 1]], sign * score);
            best = max_i64(best, sign * score);
        }
    }

    lode_set_sweep(solver, sweep);
    lode_set_goal(solver, goal);
    assert_int_equal(lode_gold(solver, grid, &score), LODE_OK);
    assert_int_equal(sign * score, best);
    assert_int_equal(lode_gold_final(solver, grid, line), LODE_OK);
    for (size_t place = 0; place < width; place++)
        assert_int_equal(sign * line[place], ending[place]);
}

static void gold_equals_exhaustive_search(void **state)
{
    struct random random = {1, 0};
    for (int round = 0; round < ROUNDS; round++) {
        int32_t cells[LONGEST * LONGEST];
        for (size_t i = 0; i < LONGEST * LONGEST; i++)
            cells[i] = round % 2 ? (int32_t)random_below(&random, 19) - 9
                                 : (int32_t)random_below(&random, 1ULL << 32);
        const lode_grid grid = {cells, LODE_I32, 1 + random_below(&random, LONGEST),
                                1 + random_below(&random, LONGEST), LONGEST};
        check_gold(*state, &grid, (lode_sweep)random_below(&random, 2),
                   (lode_goal)random_below(&random, 2));
    }
}

static void fishing_equals_exhaustive_search(void **state)
{
    struct random random = {2, 0};
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t colours[MOST_FISH];
        int32_t values[MOST_FISH];
        const lode_fish fish = {colours, values, LODE_I32, random_below(&random, MOST_FISH + 1)};
        for (size_t i = 0; i < fish.count; i++) {
            colours[i] = (uint8_t)(255 - random_below(&random, 1 + round % 4));
            values[i] = (int32_t)random_below(&random, 19) - 9;
        }
        int64_t best = 0, score;
        for (size_t chosen = 0; chosen < (size_t)1 << fish.count; chosen++) {
            size_t caught[MOST_FISH], count = 0;
            for (size_t i = 0; i < fish.count; i++)
                if (chosen >> i & 1)
                    caught[count++] = i;
            if (rescore_fish(fish, caught, count, &score))
                best = max_i64(best, score);
        }
        assert_int_equal(lode_fishing(*state, &fish, &score), LODE_OK);
        assert_int_equal(score, best);
    }
}

static void starry_equals_exhaustive_search(void **state)
{
    struct random random = {3, 0};
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t squares[LONGEST * LONGEST];
        for (size_t i = 0; i < LONGEST * LONGEST; i++)
            squares[i] = random_below(&random, 5) < (size_t)round % 5
                             ? LODE_STAR
                             : (uint8_t)random_below(&random, 255);
        const lode_grid board = {squares, LODE_U8, 1 + random_below(&random, LONGEST),
                                 1 + random_below(&random, LONGEST), LONGEST};
        int64_t best = 0, score;
        for (size_t code = 0; code < path_count(board.rows, board.cols); code++) {
            size_t path[LONGEST];
            decode_path(code, board.rows, board.cols, path);
            if (rescore_grid(&starry_problem, board, LODE_SWEEP_DOWN, path, &score))
                best = max_i64(best, score);
        }
        assert_int_equal(lode_starry(*state, &board, &score), LODE_OK);
        assert_int_equal(score, best);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gold_equals_exhaustive_search),
        cmocka_unit_test(fishing_equals_exhaustive_search),
        cmocka_unit_test(starry_equals_exhaustive_search),
    };
    return cmocka_run_group_tests(tests, open_solver, close_solver);
}
