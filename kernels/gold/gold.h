/*
 * Gold Mine:  score[step][i] = cell[step][i] + best of score[step - 1][i - 1], [i] and [i + 1].
 *
 * A `line` is the scores of one step: a row when swept down, a column when swept right. Its length
 * is the `width`. Every kernel but the reference does one job: it advances a line across a tile.
 */
#ifndef KERNELS_GOLD_H
#define KERNELS_GOLD_H

#include "cells.h"

#include <stdbool.h>

/* A grid and how to play it. */
struct mine {
    lode_grid grid;
    bool down;
    bool smallest;
};

static inline size_t mine_steps(const struct mine *mine)
{
    return mine->down ? mine->grid.rows : mine->grid.cols;
}

static inline size_t mine_width(const struct mine *mine)
{
    return mine->down ? mine->grid.cols : mine->grid.rows;
}

static inline int32_t mine_at(const struct mine *mine, size_t step, size_t place)
{
    return mine->down ? grid_at(&mine->grid, step, place) : grid_at(&mine->grid, place, step);
}

static inline struct mine mine_part(const struct mine *mine, size_t step, size_t place,
                                    size_t steps, size_t width)
{
    lode_grid part = mine->down ? grid_part(&mine->grid, step, place, steps, width)
                                : grid_part(&mine->grid, place, step, width, steps);
    return (struct mine){part, mine->down, mine->smallest};
}

static inline int64_t mine_better(const struct mine *mine, int64_t a, int64_t b)
{
    return mine->smallest ? min_i64(a, b) : max_i64(a, b);
}

/*
 * No move leaves a tile. Where it is cut from a wider grid, each step therefore spoils one more
 * score at the cut, and only the `kept` scores from `keep_from` on are wanted at the end.
 */
struct gold_tile {
    struct mine mine;
    const int64_t *before; /* the whole line before the first step; NULL for zeros */
    int64_t *after;        /* receives the kept scores; may be NULL, or overlap `before` */
    size_t keep_from;
    size_t kept;
    void *scratch;    /* aligned to a cache line */
    const void *next; /* cells that will be wanted after these, to prefetch; may be NULL */
};

/* How a kernel would have the first steps of a mine cut into tiles. A driver must keep to it. */
struct gold_blocking {
    size_t width;          /* the most scores that a tile keeps */
    size_t steps;          /* a tile takes a multiple of these, unless fewer are left, */
    size_t most_steps;     /* and at most these */
    size_t width_per_step; /* a cut tile keeps at least this many scores a step, if it can */
};

/* Every kernel takes a mine of this many cells as one tile, and a line of this many scores. */
enum { GOLD_ANY_TILE = 2048 };

/* What pipeline.c takes of a row at a time. In wider lanes it takes a half or a quarter. */
enum { LONGEST_BAND_BYTES = 512 };

struct gold_kernel {
    struct gold_blocking (*blocking)(const struct mine *mine);
    /* The largest width that it gives for any part of this mine. */
    size_t (*widest)(const struct mine *mine);
    /* Enough for any tile of this mine that is at most `width` wide. */
    size_t (*scratch_bytes)(const struct mine *mine, size_t width);
    /* Returns the score of a real path that is at least as good as every kept score. */
    int64_t (*advance)(const struct gold_tile *tile);
};

extern const struct gold_kernel gold_rolling_scalar, gold_rolling_generic;

/*
 * Fills `path` for a mine whose path ends at *place, and moves *place to where it stands in
 * `before` (NULL for zeros). `table` has room for steps x (width + 2) scores.
 */
void gold_trace(const struct mine *mine, const int64_t *before, size_t *place, size_t *path,
                int64_t *table);

/* The same in less memory: `table` has room for 2 x (width + 2) scores and steps x steps bytes. */
void gold_trace_deep(const struct mine *mine, const int64_t *before, size_t *place, size_t *path,
                     int64_t *table);

/* Fills a rows x cols table of `scores` and returns the best score. `path` may be NULL. */
int64_t gold_reference(const struct mine *mine, int64_t *scores, size_t *path);

#endif
