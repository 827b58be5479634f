#include "answer.h"
#include "input.h"
#include "pattern.h"

#include <math.h>

static lode_status find_scores(lode_solver *solver, const struct input *input,
                               struct answer *answer)
{
    return input->count == 1
               ? lode_starry(solver, input->grids, answer->scores)
               : lode_starry_batch(solver, input->grids, input->count, answer->scores);
}

static lode_status find_path(lode_solver *solver, const struct input *input, struct answer *answer)
{
    return lode_starry_path(solver, input->grids, answer->scores, answer->path);
}

static bool rescore(const struct input *input, lode_sweep sweep, const struct answer *answer,
                    int64_t *score)
{
    (void)sweep;
    const lode_grid *board = input->grids;
    if (!path_is_walk(answer->path, board->rows, board->cols))
        return false;
    int64_t multiplier = 1;
    *score = 0;
    for (size_t row = 0; row < board->rows; row++) {
        int32_t square = grid_at(board, row, answer->path[row]);
        if (square == LODE_STAR)
            multiplier++;
        else
            *score += square * multiplier;
    }
    return true;
}

/* The reference also loops over multipliers, which grow with the rows. */
static double reference_cost(size_t rows)
{
    return fmax(1, (double)rows / 64);
}

const struct problem starry_problem = {
    .id = LODE_STARRY,
    .name = "starry",
    .title = "Starry Field",
    .item = "cell",
    .has_stars = true,
    .most_rows = {[LODE_U8] = LODE_MAX_BOARD_ROWS},
    .usual_rows = 512,
    .usual_cols = 512,
    .patterns = starry_patterns,
    .operations_per_item = 2.5, /* as for Gold Mine, were one multiplier alive */
    .reference_cost = reference_cost,
    .solve = {[LODE_TASK_SCORE] = find_scores, [LODE_TASK_PATH] = find_path},
    .rescore = rescore,
};
