#include "rescore.h"

#include "cells.h"

static bool is_walk(const size_t *path, size_t steps, size_t width)
{
    for (size_t i = 0; i < steps; i++) {
        if (path[i] >= width)
            return false;
        if (i > 0 && (path[i] > path[i - 1] + 1 || path[i - 1] > path[i] + 1))
            return false;
    }
    return true;
}

bool rescore_gold(const lode_grid *grid, lode_sweep sweep, const size_t *path, int64_t *score)
{
    bool down = sweep == LODE_SWEEP_DOWN;
    size_t steps = down ? grid->rows : grid->cols;
    if (!is_walk(path, steps, down ? grid->cols : grid->rows))
        return false;
    *score = 0;
    for (size_t i = 0; i < steps; i++)
        *score += down ? grid_at(grid, i, path[i]) : grid_at(grid, path[i], i);
    return true;
}

bool rescore_fishing(const lode_fish *fish, const size_t *caught, size_t count, int64_t *score)
{
    if (count > fish->count)
        return false;
    *score = 0;
    for (size_t i = 0; i < count; i++) {
        if (caught[i] >= fish->count)
            return false;
        if (i > 0 && (caught[i] <= caught[i - 1] ||
                      fish->colours[caught[i]] == fish->colours[caught[i - 1]]))
            return false;
        *score += cell_at(fish->values, fish->type, caught[i]);
    }
    return true;
}

bool rescore_starry(const lode_grid *board, const size_t *path, int64_t *score)
{
    if (!is_walk(path, board->rows, board->cols))
        return false;
    int64_t multiplier = 1;
    *score = 0;
    for (size_t row = 0; row < board->rows; row++) {
        int32_t square = grid_at(board, row, path[row]);
        if (square == LODE_STAR)
            multiplier++;
        else
            *score += square * multiplier;
    }
    return true;
}
