#include "planted.h"

#include "text.h"

#include <string.h>

static const struct planted_pattern *find_in(const struct planted_pattern *planted_pattern,
                                             const char *name)
{
    while (planted_pattern->name && strcmp(planted_pattern->name, name) != 0)
        planted_pattern++;
    return planted_pattern->name ? planted_pattern : NULL;
}

const struct planted_pattern *planted_pattern_of(const struct workload *workload)
{
    const struct problem *problem = workload->problem;
    const struct planted_pattern *own =
        problem->has_stars ? find_in(planted_board_patterns, workload->pattern) : NULL;
    return own ? own
               : find_in(problem->has_colours ? planted_fish_patterns : planted_grid_patterns,
                         workload->pattern);
}

bool planted_make(const struct workload *workload, size_t speed, struct input *input,
                  struct error *error)
{
    if (!input_allocate(input, workload->problem, workload->type, workload->rows, workload->cols, 1,
                        error))
        return false;
    bool down = workload_goes_down(workload);
    uint64_t name = hash_bytes(HASH_START, workload->pattern, strlen(workload->pattern));
    struct draft draft = {
        .input = input,
        .steps = workload_steps(workload, input->grids),
        .width = workload_width(workload, input->grids),
        .step_stride = down ? workload->cols : 1,
        .place_stride = down ? 1 : workload->cols,
        .speed = speed,
        .choices = workload->seed,
        .random = {.stream = random_word(name, workload->seed)},
    };
    if (draft.steps > 0)
        planted_pattern_of(workload)->plant(&draft);
    return true;
}
