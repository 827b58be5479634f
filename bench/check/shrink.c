/*
 * Greedy delta debugging: try an edit on long ranges, then on shorter ones, keep whatever still
 * fails, and go round again until nothing helps. Lengths are powers of two, so a fault that needs
 * a certain remainder of a vector's width survives the long cuts. Fish count as a grid of one row.
 */
#include "shrink.h"

#include "cells.h"
#include "clock.h"
#include "single_case.h"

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
static size_t extent(const struct input *input, enum edit edit)
{
    lode_grid values = case_values(input);
    if (edit == DROP_ROWS)
        return values.rows;
    if (edit == DROP_COLS)
        return values.cols;
    return edit < CLEAR_COLOURS || input->problem == LODE_FISHING ? values.rows * values.cols : 0;
}

static size_t skip_over(struct range gap, size_t index)
{
    return index < gap.first ? index : index + gap.count;
}

static bool copy_without(const struct input *from, struct range rows, struct range cols,
                         struct input *to)
{
    lode_grid old = case_values(from);
    size_t height = old.rows - rows.count;
    size_t width = old.cols - cols.count;
    if (height == 0 || width == 0 || !case_allocate(to, from->problem, old.type, height, width))
        return false;
    for (size_t row = 0; row < height; row++) {
        for (size_t col = 0; col < width; col++)
            case_set(to, row * width + col,
                     grid_at(&old, skip_over(rows, row), skip_over(cols, col)));
    }
    for (size_t i = 0; from->problem == LODE_FISHING && i < width; i++)
        case_colours(to)[i] = from->fish->colours[skip_over(cols, i)];
    return true;
}

/* Halving leaves 1, -1 and stars alone: clearing deals with those. */
static int32_t simpler(int32_t value, bool clear, bool is_star)
{
    if (clear)
        return 0;
    return is_star || value / 2 == 0 ? value : value / 2;
}

/* Returns whether anything changed. */
static bool simplify(struct input *input, enum edit edit, struct range range)
{
    lode_grid values = case_values(input);
    bool changed = false;
    for (size_t i = range.first; i < range.first + range.count; i++) {
        if (edit >= CLEAR_COLOURS) {
            uint8_t old = case_colours(input)[i];
            case_colours(input)[i] = (uint8_t)simpler(old, edit == CLEAR_COLOURS, false);
            changed |= case_colours(input)[i] != old;
        } else {
            int32_t old = cell_at(values.cells, values.type, i);
            bool is_star = input->problem == LODE_STARRY && old == LODE_STAR;
            int32_t value = simpler(old, edit == CLEAR_VALUES, is_star);
            case_set(input, i, value);
            changed |= value != old;
        }
    }
    return changed;
}

enum outcome { NOTHING_TO_TRY, REFUSED, KEPT };

static enum outcome try_edit(struct shrinker *shrinker, enum edit edit, struct range range)
{
    const struct range none = {0, 0};
    struct input candidate = {0};
    if (!copy_without(shrinker->best, edit == DROP_ROWS ? range : none,
                      edit == DROP_COLS ? range : none, &candidate))
        return NOTHING_TO_TRY;
    enum outcome outcome = NOTHING_TO_TRY;
    if (edit <= DROP_COLS || simplify(&candidate, edit, range))
        outcome = shrinker->still_fails(shrinker->context, &candidate) ? KEPT : REFUSED;
    input_free(outcome == KEPT ? shrinker->best : &candidate);
    if (outcome == KEPT)
        *shrinker->best = candidate;
    return outcome;
}

/* Tries the edit on successive ranges of one length, and returns whether any was kept. */
static bool try_length(struct shrinker *shrinker, enum edit edit, size_t length)
{
    bool helped = false;
    size_t first = 0;
    for (int refusals = 0; refusals < PATIENCE && clock_seconds() < shrinker->deadline;) {
        size_t size = extent(shrinker->best, edit);
        if (first >= size)
            break;
        struct range range = {first, min_size(length, size - first)};
        enum outcome outcome = try_edit(shrinker, edit, range);
        if (outcome == KEPT) {
            helped = true;
            refusals = 0; /* and the same place may give more */
        } else {
            refusals += outcome == REFUSED;
            first += length;
        }
    }
    return helped;
}

static bool try_all_lengths(struct shrinker *shrinker, enum edit edit)
{
    size_t length = 1;
    while (length < extent(shrinker->best, edit))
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
