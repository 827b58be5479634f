/*
 * Greedy delta debugging: try an edit on long ranges, then on shorter ones, keep whatever still
 * fails, and go round again until nothing helps. Lengths are powers of two, so a fault that needs
 * a certain remainder of a vector's width survives the long cuts.
 */
#include "shrink.h"

#include "cells.h"
#include "clock.h"

#include <math.h>

/* After this many refusals in a row, a length is given up. */
enum { PATIENCE = 40 };

enum edit { DROP_ROWS, DROP_COLS, CLEAR_VALUES, HALVE_VALUES, CLEAR_COLOURS, HALVE_COLOURS, EDITS };

struct range {
    size_t first;
    size_t count;
};

struct shrinker {
    struct input *best;
    still_fails_fn *still_fails;
    void *context;
    double deadline;
};

/* How many rows, columns or cells the edit has to choose from. */
static size_t choices_of(const struct input *input, enum edit edit)
{
    lode_grid values = *input->grids;
    if (edit == DROP_ROWS)
        return values.rows;
    if (edit == DROP_COLS)
        return values.cols;
    return edit < CLEAR_COLOURS || input->problem->has_colours ? values.rows * values.cols : 0;
}

static size_t skip_over(struct range gap, size_t index)
{
    return index < gap.first ? index : index + gap.count;
}

static bool copy_without(const struct input *from, struct range rows, struct range cols,
                         struct input *to)
{
    const lode_grid *old = from->grids;
    size_t height = old->rows - rows.count, width = old->cols - cols.count;
    struct error unused;
    if (height == 0 || width == 0 ||
        !input_allocate(to, from->problem, old->type, height, width, 1, &unused))
        return false;
    for (size_t row = 0; row < height; row++) {
        for (size_t col = 0; col < width; col++)
            input_set(to, row * width + col,
                      grid_value(old, skip_over(rows, row), skip_over(cols, col)));
        if (from->colours)
            ((uint8_t *)to->colours[0])[row] = from->colours[0][skip_over(rows, row)];
    }
    return true;
}

/* Halving leaves 1, -1 and stars alone: clearing deals with those. */
static double simpler(double value, bool clear, bool is_star)
{
    if (clear)
        return 0;
    return is_star || fabs(value) < 2 ? value : trunc(value / 2);
}

/* Returns whether anything changed. */
static bool simplify(struct input *input, enum edit edit, struct range range)
{
    lode_grid values = *input->grids;
    bool changed = false;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        if (edit >= CLEAR_COLOURS) {
            uint8_t *colour = (uint8_t *)input->colours[0] + i, old = *colour;
            *colour = (uint8_t)simpler(old, edit == CLEAR_COLOURS, false);
            changed |= *colour != old;
        } else {
            double old = cell_value(values.cells, values.type, i);
            bool is_star = input->problem->has_stars && old == LODE_STAR;
            double value = simpler(old, edit == CLEAR_VALUES, is_star);
            input_set(input, i, value);
            changed |= value != old;
        }
    }
    return changed;
}

enum edit_result { NOTHING_TO_TRY, REFUSED, KEPT };

static enum edit_result try_edit(struct shrinker *shrinker, enum edit edit, struct range range)
{
    const struct range none = {0, 0};
    struct input candidate = {0};
    if (!copy_without(shrinker->best, edit == DROP_ROWS ? range : none,
                      edit == DROP_COLS ? range : none, &candidate))
        return NOTHING_TO_TRY;
    enum edit_result result = NOTHING_TO_TRY;
    if (edit <= DROP_COLS || simplify(&candidate, edit, range))
        result = shrinker->still_fails(shrinker->context, &candidate) ? KEPT : REFUSED;
    input_free(result == KEPT ? shrinker->best : &candidate);
    if (result == KEPT)
        *shrinker->best = candidate;
    return result;
}

/* Tries the edit on successive ranges of one length, and returns whether any was kept. */
static bool try_length(struct shrinker *shrinker, enum edit edit, size_t length)
{
    bool helped = false;
    size_t first = 0;
    for (int refusals = 0; refusals < PATIENCE && clock_seconds() < shrinker->deadline;) {
        size_t size = choices_of(shrinker->best, edit);
        if (first >= size)
            break;
        struct range range = {first, min_size(length, size - first)};
        enum edit_result result = try_edit(shrinker, edit, range);
        if (result == KEPT) {
            helped = true;
            refusals = 0; /* and the same place may give more */
        } else {
            refusals += result == REFUSED;
            first += length;
        }
    }
    return helped;
}

static bool try_all_lengths(struct shrinker *shrinker, enum edit edit)
{
    size_t length = 1;
    while (length < choices_of(shrinker->best, edit))
        length *= 2;
    bool helped = false;
    for (; length > 0; length /= 2)
        helped |= try_length(shrinker, edit, length);
    return helped;
}

void shrink_input(struct input *input, still_fails_fn *still_fails, void *context, double seconds)
{
    struct shrinker shrinker = {input, still_fails, context, clock_seconds() + seconds};
    for (bool helped = true; helped;) {
        helped = false;
        for (int edit = 0; edit < EDITS; edit++)
            helped |= try_all_lengths(&shrinker, (enum edit)edit);
    }
}
