#include "answer.h"
#include "float_scores.h"
#include "input.h"
#include "pattern.h"

/* liblode gives floats' scores as doubles, and an answer holds them as in float_scores.h. */
static lode_status as_scores(lode_status status, lode_type type, int64_t *scores, size_t count)
{
    for (size_t i = 0; status == LODE_OK && i < count; i++) {
        double sum;
        memcpy(&sum, &scores[i], sizeof sum);
        scores[i] = score_of_float(type, sum);
    }
    return status;
}

static lode_status find_scores(lode_solver *solver, const struct input *input,
                               struct answer *answer)
{
    const lode_grid *grids = input->grids;
    if (!cell_is_float(grids->type))
        return input->count == 1 ? lode_gold(solver, grids, answer->scores)
                                 : lode_gold_batch(solver, grids, input->count, answer->scores);
    void *sums = answer->scores;
    return as_scores(input->count == 1 ? lode_gold_float(solver, grids, sums)
                                       : lode_gold_float_batch(solver, grids, input->count, sums),
                     grids->type, answer->scores, input->count);
}

static lode_status find_line(lode_solver *solver, const struct input *input, struct answer *answer)
{
    const lode_grid *grid = input->grids;
    return cell_is_float(grid->type)
               ? as_scores(lode_gold_float_final(solver, grid, (void *)answer->line), grid->type,
                           answer->line, answer->steps == grid->rows ? grid->cols : grid->rows)
               : lode_gold_final(solver, grid, answer->line);
}

static lode_status find_path(lode_solver *solver, const struct input *input, struct answer *answer)
{
    const lode_grid *grid = input->grids;
    return cell_is_float(grid->type)
               ? as_scores(lode_gold_float_path(solver, grid, (void *)answer->scores, answer->path),
                           grid->type, answer->scores, 1)
               : lode_gold_path(solver, grid, answer->scores, answer->path);
}

/* A grid that has been solved has no infinity but its walls, whose sign therefore tells the goal.
 */
static int64_t add_cell(lode_type type, int64_t score, double cell)
{
    return score_plus(type, cell > 0, score, cell);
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
        *score = add_cell(grid->type, *score,
                          down ? grid_value(grid, i, path[i]) : grid_value(grid, path[i], i));
    return true;
}

const struct problem gold_problem = {
    .id = LODE_GOLD,
    .name = "gold",
    .title = "Gold Mine",
    .item = "cell",
    .has_sweeps = true,
    .most_rows = {LODE_MAX_GRID_SIDE, LODE_MAX_GRID_SIDE, LODE_MAX_GRID_SIDE, LODE_MAX_GRID_SIDE,
                  LODE_MAX_GRID_SIDE},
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
