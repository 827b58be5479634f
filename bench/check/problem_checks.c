#include "problem_checks.h"

#include "kernel_table.h"

const struct problem_checks *checks_of(const struct problem *problem)
{
    static const struct problem_checks plain = {shapes_add_grids, shape_cells, 3000000, 400000,
                                                .most_cases = 3};
    static const struct problem_checks *const own[PROBLEM_COUNT] = {&gold_checks, &fishing_checks,
                                                                    &starry_checks};
    return own[problem->id] ? own[problem->id] : &plain;
}
