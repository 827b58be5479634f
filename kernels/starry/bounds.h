/*
 * Upper bounds on what a Starry Field path can still earn. docs/algorithms.md has the proof.
 *
 * From a given square, the most that can be earned is convex in the multiplier, so it lies under
 * each of its chords. A column therefore needs bounds at only a few multipliers, the `knots`:
 *
 *     earnings |                          *      The knots keep their distances from a `guess` at
 *              |                   *             the best path's multiplier, which rises by 0 or 1
 *              |            * * *                a row. They are close together only near it.
 *              |  *      *
 *              +--+------+--+-+-+--+------+----  multiplier
 *                           guess
 *
 * Before the first knot the bound is level, and after the last it rises as steeply as any can.
 */
#ifndef KERNELS_STARRY_BOUNDS_H
#define KERNELS_STARRY_BOUNDS_H

#include "starry.h"

enum { MOST_KNOTS = 256, BACKWARD_ROWS = 16 };

struct starry_knots {
    size_t count;      /* whole blocks of lanes */
    size_t lane_bytes; /* 4 or 8 */
    int scale;         /* a lane counts in units of 2^scale */
    int64_t zero;      /* the lane that stands for earning nothing */
    int64_t offsets[MOST_KNOTS];
    uint8_t shifts[MOST_KNOTS]; /* the next knot is 2^shift further on */
};

/*
 * The bounds before one row, for paths that stand in the row above. Each column of the board has a
 * lane a knot. One lane more on each side must be readable.
 */
struct starry_bounds {
    const struct starry_knots *knots;
    char *lanes;
    int64_t guess;
    int64_t steepest; /* no suffix has a larger sum of numbers */
};

/* Rounded up. */
static inline int64_t starry_units(int64_t amount, int scale)
{
    return (amount + ((int64_t)1 << scale) - 1) >> scale;
}

static inline size_t starry_column_bytes(const struct starry_knots *knots)
{
    return knots->count * knots->lane_bytes;
}

/* The columns from `first` up to `end`, to be taken up through at most BACKWARD_ROWS rows. */
struct starry_backward_tile {
    lode_grid rows;
    size_t first;
    size_t end;
    int largest;                        /* no number is larger */
    int64_t guesses[BACKWARD_ROWS + 1]; /* before each row, and after the last */
    struct starry_bounds below;
    struct starry_bounds above;
    void *scratch;
};

static inline size_t starry_backward_tile_bytes(size_t column_bytes, size_t cols)
{
    return (cols + (size_t)2 * BACKWARD_ROWS + 2) * column_bytes;
}

/*
 * Drops the states of a block whose score and bound add up to less than `threshold`, and returns
 * the largest such sum, or -1. `bounds` starts at the block's first column.
 */
int64_t starry_filter(const struct starry_state *state, size_t lane_bytes, size_t block,
                      size_t cols, const struct starry_bounds *bounds, int64_t threshold);

#endif
