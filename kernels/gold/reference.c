/*
 * Gold Mine by the textbook: a full table, filled line by line along the sweep.
 *
 * The table has the grid's own layout. Moves off the grid are left out, not counted as 0, which
 * would be wrong for negative cells. Every other kernel is judged by this one, so it uses none of
 * their code.
 */
#include "gold.h"

#include <math.h>

struct table {
    int64_t *scores;
    size_t step_stride;
    size_t place_stride;
    bool smallest;
};

static int64_t *score_at(const struct table *table, size_t step, size_t place)
{
    return &table->scores[step * table->step_stride + place * table->place_stride];
}

/* The place of the best score from `first` to `last` in one line. */
static size_t best_place(const struct table *table, size_t step, size_t first, size_t last)
{
    size_t best = first;
    for (size_t place = first + 1; place <= last; place++) {
        int64_t score = *score_at(table, step, place);
        int64_t leader = *score_at(table, step, best);
        if (table->smallest ? score < leader : score > leader)
            best = place;
    }
    return best;
}

/* A float sum is rounded to the cells' type, and a wall ends it whatever it was. */
static int64_t add_float(const struct mine *mine, int64_t before, double cell)
{
    const lode_type type = mine->grid.type;
    const double wall = mine->smallest ? INFINITY : -INFINITY;
    if (before == invalid_score(mine->smallest) || isnan(cell) || cell == -wall)
        return invalid_score(mine->smallest);
    if (cell == wall)
        return score_of_float(type, wall);
    const double sum = float_of_score(type, before);
    return score_of_float(type, type == LODE_F32 ? (float)sum + (float)cell : sum + cell);
}

static inline int64_t add_cell(const struct mine *mine, const lode_grid *grid, int64_t before,
                               size_t row, size_t col)
{
    size_t index = row * grid->stride + col;
    switch (grid->type) {
    case LODE_U8:
        return before + ((const uint8_t *)grid->cells)[index];
    case LODE_I16:
        return before + ((const int16_t *)grid->cells)[index];
    case LODE_I32:
        return before + ((const int32_t *)grid->cells)[index];
    case LODE_F32:
        return add_float(mine, before, ((const float *)grid->cells)[index]);
    default:
        return add_float(mine, before, ((const double *)grid->cells)[index]);
    }
}

/* Both are worked out, or the compiler branches on random scores and the baseline is a straw man.
 */
static int64_t better(const struct table *table, int64_t a, int64_t b)
{
    const int64_t least = a < b ? a : b, most = a > b ? a : b;
    return table->smallest ? least : most;
}

static int64_t best_before(const struct table *table, size_t step, size_t place, size_t width)
{
    int64_t best = *score_at(table, step - 1, place);
    if (place > 0)
        best = better(table, best, *score_at(table, step - 1, place - 1));
    if (place + 1 < width)
        best = better(table, best, *score_at(table, step - 1, place + 1));
    return best;
}

int64_t gold_reference(const struct mine *mine, int64_t *scores, size_t *path)
{
    const lode_grid grid = mine->grid;
    const bool down = mine->down;
    const size_t steps = down ? grid.rows : grid.cols;
    const size_t width = down ? grid.cols : grid.rows;
    const struct table table = {scores, down ? grid.cols : 1, down ? 1 : grid.cols, mine->smallest};

    for (size_t step = 0; step < steps; step++) {
        for (size_t place = 0; place < width; place++) {
            int64_t before = step > 0 ? best_before(&table, step, place, width) : 0;
            *score_at(&table, step, place) =
                add_cell(mine, &grid, before, down ? step : place, down ? place : step);
        }
    }

    size_t place = best_place(&table, steps - 1, 0, width - 1);
    const int64_t score = *score_at(&table, steps - 1, place);
    for (size_t step = steps; path && step-- > 0;) {
        path[step] = place;
        if (step > 0)
            place = best_place(&table, step - 1, place - (place > 0), place + (place + 1 < width));
    }
    return score;
}
