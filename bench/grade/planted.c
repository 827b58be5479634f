#include "planted.h"

#include "text.h"

#include <string.h>

static const struct planter *find_in(const struct planter *planter, const char *name)
{
    while (planter->name && strcmp(planter->name, name) != 0)
        planter++;
    return planter->name ? planter : NULL;
}

const struct planter *planter_of(const struct workload *workload)
{
    const struct problem *problem = workload->problem;
    const struct planter *own =
        problem->has_stars ? find_in(board_planters, workload->pattern) : NULL;
    return own ? own
               : find_in(problem->has_colours ? fish_planters : grid_planters, workload->pattern);
}

bool planted_make(const struct workload *workload, struct input *input, struct error *error)
{
    if (!input_allocate(input, workload->problem, workload->type, workload->rows, workload->cols, 1,
                        error))
        return false;
    bool down = workload_goes_down(workload);
    uint64_t name = hash_bytes(HASH_START, workload->pattern, strlen(workload->pattern));
    struct plot plot = {
        .input = input,
        .steps = workload_steps(workload, input->grids),
        .width = workload_width(workload, input->grids),
        .step_stride = down ? workload->cols : 1,
        .place_stride = down ? 1 : workload->cols,
        .choices = workload->seed,
        .random = {.stream = random_word(name, workload->seed)},
    };
    if (plot.steps > 0)
        planter_of(workload)->plant(&plot);
    return true;
}
