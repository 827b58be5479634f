/*
 * Loading small grids so that each lane has its own: a `game`.
 *
 * A short line leaves most of a vector idle, and each step waits for the last. But once the cells
 * of LANES grids are transposed, nothing moves between lanes, and a kernel is the textbook loop on
 * vectors.
 *
 *     game 0   a b c d ...             a a a a ...     one cell of every game
 *     game 1   a b c d ...     -->     b b b b ...
 *     game 2   a b c d ...             c c c c ...
 *
 * CELL_BITS must be at most LANE_BITS.
 */
#ifndef KERNELS_SIMD_GAMES_H
#define KERNELS_SIMD_GAMES_H

#include "cells.h"
#include "transpose.h"

/* The cells in a piece. Loading may write this many vectors before and after those asked for. */
enum { PIECE_CELLS = PIECE_BYTES * 8 / CELL_BITS };

/* Grids of one shape. Sizes count cells. */
struct game_cells {
    const char *const *from;
    const char *const *prefetched; /* an address for each lane, at `ahead` bytes from its cells */
    size_t ahead;
    size_t cols;
    size_t stride;
    size_t readable;
    size_t pitch; /* in vectors, from one loaded row to the next */
};

/* Where grids that are shorter than a piece are copied. */
struct short_games {
    char cells[LANES][PIECE_BYTES];
    const char *from[LANES];
};

/* Without a `next` group of games, each lane prefetches its own cells. */
static inline struct game_cells game_cells_of(const lode_grid *shape, const char *const *from,
                                              const char *const *next, struct short_games *copy)
{
    enum { AHEAD_BYTES = 1024 };
    size_t readable = (shape->rows - 1) * shape->stride + shape->cols;
    if (readable < PIECE_CELLS) {
        memset(copy->cells, 0, sizeof copy->cells);
        for (size_t game = 0; game < LANES; game++)
            copy->from[game] = memcpy(copy->cells[game], from[game], readable * CELL_BITS / 8);
        from = copy->from, readable = PIECE_CELLS;
    }
    return (struct game_cells){from,
                               next ? next : from,
                               next ? 0 : AHEAD_BYTES,
                               shape->cols,
                               shape->stride,
                               readable,
                               min_size(shape->stride, round_up(shape->cols, PIECE_CELLS))};
}

/*
 * Loads some rows, with the bits of `flip` flipped, as one run unless their padding is long. A
 * piece that would jut out of a grid is loaded from further back. It may then land on the row
 * before, which is why the rows go from last to first.
 */
SPECIALISED void load_games(const struct game_cells *games, size_t top, size_t rows, lanes flip,
                            lanes *to)
{
    enum {
        BYTES = CELL_BITS / 8,
        PER_LANE = LANE_BITS / CELL_BITS,
        PARTS = CACHE_LINE / PIECE_BYTES
    };
    const struct game_cells cells = *games;
    const bool one_run = cells.pitch == cells.stride;
    const size_t length = (one_run ? (rows - 1) * cells.stride : 0) + cells.cols;
    for (size_t run = one_run ? 1 : rows, part = 0; run-- > 0;) {
        const size_t start = (top + run) * cells.stride;
        for (size_t next = start; next < start + length; next += PIECE_CELLS, part++) {
            UNROLL
            for (size_t game = 0; game < LANES; game += PARTS)
                prefetch_far(cells.prefetched[game + part % PARTS], next * BYTES + cells.ahead);
            const size_t at = min_size(next, cells.readable - PIECE_CELLS);
            lanes packed[SIDE], *loaded = to + (ptrdiff_t)(run * cells.pitch + at - start);
            load_transposed(cells.from, at * BYTES, 1, packed);
            UNROLL
            for (size_t i = 0; i < PIECE_CELLS; i++)
                loaded[i] = lanes_field(packed[i / PER_LANE] ^ flip, i % PER_LANE, CELL_BITS);
        }
    }
}

#endif
