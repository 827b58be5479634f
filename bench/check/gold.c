#include "problem_checks.h"

#include "internal.h"

#include <string.h>

static void add_shapes(struct shape_list *list, bool quick)
{
    shapes_add_grids(list, quick);
    /* The least that are swept right as a pipeline, and down in skewed passes. */
    for (size_t i = 0; i < 8; i++)
        shapes_add(list, 512 + 3 * i * i, 2049 + i);
    /* Rows of 96 cells of 4 or 8 bytes conflict in the cache, so the slab pads its line. */
    shapes_add(list, 96, 63);
    shapes_add(list, 96, 127);
    shapes_add(list, 1030, 2100);
    shapes_add(list, 2100, 1030);
}

/* The smallest grids whose scores can spread past a 16-bit lane. */
static bool just_overflows(struct shape shape)
{
    return shape.steps > 257 && shape.width > 257 && shape_cells(shape) < 80000;
}

static lode_status solve_in_halves(const struct call *call, const struct input *input,
                                   struct answer *answer)
{
    const lode_grid *grid = input->grids;
    size_t steps = workload_steps(&call->workload, grid);
    memset(answer->line, 0, workload_width(&call->workload, grid) * sizeof *answer->line);
    lode_status status = LODE_OK;
    for (size_t half = 0; half < min_size(2, steps) && status == LODE_OK; half++) {
        size_t first = share_start(steps, 2, half);
        size_t count = share_start(steps, 2, half + 1) - first;
        lode_grid part = workload_goes_down(&call->workload)
                             ? grid_part(grid, first, 0, count, grid->cols)
                             : grid_part(grid, 0, first, grid->rows, count);
        status = gold_resume(call->solver, &part, answer->line);
    }
    return status;
}

const struct problem_checks gold_checks = {
    .add_shapes = add_shapes,
    .work = shape_cells,
    .most_work = 3000000,
    .work_budget = 400000,
    .most_cases = 3,
    .is_critical = just_overflows,
    .solve_in_halves = solve_in_halves,
};
