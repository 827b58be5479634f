#include "answer.h"
#include "input.h"
#include "pattern.h"

static lode_status find_scores(lode_solver *solver, const struct input *input,
                               struct answer *answer)
{
    return input->count == 1 ? lode_gold(solver, input->grids, answer->scores)
                             : lode_gold_batch(solver, input->grids, input->count, answer->scores);
}

static lode_status find_line(lode_solver *solver, const struct input *input, struct answer *answer)
{
    return lode_gold_final(solver, input->grids, answer->line);
}

static lode_status find_path(lode_solver *solver, const struct input *input, struct answer *answer)
{
    return lode_gold_path(solver, input->grids, answer->scores, answer->path);
}

static bool rescore(const struct input *input, lode_sweep sweep, const struct answer *answer,
                    int64_t *score)
{
    const lode_grid *grid = input->grids;
    const size_t *path = answer->path;
    const bool down = sweep == LODE_SWEEP_DOWN;
    const size_t steps = down ? grid->rows : grid->cols;
    if (!path_is_walk(path, steps, down ? grid->cols : grid->rows))
        return false;
    *score = 0;
    for (size_t i = 0; i < steps; i++)
        *score += down ? grid_at(grid, i, path[i]) : grid_at(grid, path[i], i);
    return true;
}

const struct problem gold_problem = {
    .id = LODE_GOLD,
    .name = "gold",
    .title = "Gold Mine",
    .item = "cell",
    .has_sweeps = true,
    .most_rows = {LODE_MAX_GRID_SIDE, LODE_MAX_GRID_SIDE, LODE_MAX_GRID_SIDE},
    .usual_rows = 4096,
    .usual_cols = 4096,
    .patterns = gold_patterns,
    /* An add and the largest of three, where two neighbours can share one of their two maxima. */
    .operations_per_item = 2.5,
    .solve = {[LODE_TASK_SCORE] = find_scores,
              [LODE_TASK_FINAL] = find_line,
              [LODE_TASK_PATH] = find_path},
    .rescore = rescore,
};
