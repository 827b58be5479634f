/* Inputs and paths for tests, in one call each. */
#ifndef TESTS_GENERATED_H
#define TESTS_GENERATED_H

#include "call.h"
#include "unit.h"

static inline struct input generate(const struct problem *problem, const char *pattern,
                                    lode_type type, size_t rows, size_t cols, uint64_t seed)
{
    struct workload workload = {problem, pattern, type, rows, cols, 1, .seed = seed};
    struct input input;
    struct error error;
    assert_true(workload_generate(&workload, &input, &error));
    return input;
}

static inline bool rescore_grid(const struct problem *problem, lode_grid grid, lode_sweep sweep,
                                size_t *path, int64_t *score)
{
    const struct input input = input_borrow(problem, &grid, NULL);
    return problem->rescore(&input, sweep, &(struct answer){.path = path}, score);
}

static inline bool rescore_fish(lode_fish fish, size_t *caught, size_t count, int64_t *score)
{
    lode_grid values = {fish.values, fish.type, fish.count, 1, 1};
    const struct input input = input_borrow(&fishing_problem, &values, &fish.colours);
    const struct answer answer = {.path = caught, .steps = count};
    return fishing_problem.rescore(&input, LODE_SWEEP_DOWN, &answer, score);
}

#endif
