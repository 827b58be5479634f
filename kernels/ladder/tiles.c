/*
 * Rung 6, tiles. The lines of a wide grid overflow the first-level cache, so a tile takes a few
 * thousand columns down many rows before it moves on. Its scores depend on its neighbours', one
 * column further out for each row, so it computes a ghost zone of theirs too:
 *
 *     | ghost |       own columns       | ghost |
 *      x . . . . . . . . . . . . . . . . . . . x      x: spoilt, for want of the
 *      x x . . . . . . . . . . . . . . . . . x x         scores beyond the cut
 *      x x x x . . . . . . . . . . . . . x x x x
 *
 * After TILE_ROWS rows the damage has just filled the ghost zones, which are thrown away.
 *
 * The lanes are chosen as in rung 5, but tile by tile. Tiles have a price: reading jumps at the end
 * of each short row, which the CPU cannot foresee, so the loop prefetches the row below.
 */
#include "tiles.h"

#include <stdalign.h>
#include <string.h>

enum {
    CACHE_LINE = 64,
    MARGIN = 32, /* before a line's scores: it ends in a 0, and keeps them aligned */
    LINE_LENGTH = MARGIN + TILE_ROWS + TILE_COLS + TILE_ROWS + MARGIN,
};

/* A tile with its ghost zones. */
struct tile {
    const uint8_t *cells;
    size_t stride;
    size_t rows;
    size_t cols;
    const int32_t *above;
    int32_t *below;
    size_t own_first; /* the columns of `below` to write */
    size_t own_end;
};

static size_t at_most(size_t size, size_t limit)
{
    return size < limit ? size : limit;
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static uint16_t larger16(uint16_t a, uint16_t b)
{
    return a > b ? a : b;
}

static inline void step_narrow(uint16_t *restrict below, const uint16_t *restrict above,
                               const uint8_t *restrict cells, size_t cols)
{
    const uint16_t *left = above - 1;
    for (size_t col = 0; col < cols; col++)
        below[col] =
            (uint16_t)(cells[col] + larger16(larger16(left[col], above[col]), above[col + 1]));
}

static void sweep_narrow(struct tile tile, int32_t lowest)
{
    alignas(CACHE_LINE) uint16_t lines[2][LINE_LENGTH];
    for (size_t i = 0; i < 2; i++)
        lines[i][MARGIN - 1] = lines[i][MARGIN + tile.cols] = 0;
    for (size_t col = 0; col < tile.cols; col++)
        lines[0][MARGIN + col] = (uint16_t)(tile.above[col] - lowest);

    for (size_t row = 0; row < tile.rows; row++) {
        const uint16_t *above = lines[row % 2] + MARGIN;
        uint16_t *below = lines[(row + 1) % 2] + MARGIN;
        const uint8_t *cells = tile.cells + row * tile.stride;
        const uint8_t *next_cells = row + 1 < tile.rows ? cells + tile.stride : cells;
        size_t col = 0;
        for (; col + CACHE_LINE <= tile.cols; col += CACHE_LINE) {
            __builtin_prefetch(next_cells + col);
            step_narrow(below + col, above + col, cells + col, CACHE_LINE);
        }
        step_narrow(below + col, above + col, cells + col, tile.cols - col);
    }
    for (size_t col = tile.own_first; col < tile.own_end; col++)
        tile.below[col] = lowest + lines[tile.rows % 2][MARGIN + col];
}

static void sweep_wide(struct tile tile)
{
    alignas(CACHE_LINE) int32_t lines[2][LINE_LENGTH];
    for (size_t i = 0; i < 2; i++)
        lines[i][MARGIN - 1] = lines[i][MARGIN + tile.cols] = 0;
    memcpy(lines[0] + MARGIN, tile.above, tile.cols * sizeof(int32_t));

    for (size_t row = 0; row < tile.rows; row++) {
        const int32_t *restrict left = lines[row % 2] + MARGIN - 1;
        int32_t *restrict below = lines[(row + 1) % 2] + MARGIN;
        const uint8_t *cells = tile.cells + row * tile.stride;
        for (size_t col = 0; col < tile.cols; col++)
            below[col] = cells[col] + larger(larger(left[col], left[col + 1]), left[col + 2]);
    }
    for (size_t col = tile.own_first; col < tile.own_end; col++)
        tile.below[col] = lines[tile.rows % 2][MARGIN + col];
}

void advance_tile(const struct rung_call *call, size_t top, size_t first, size_t cols,
                  const int32_t *above, int32_t *below)
{
    size_t left = first - at_most(first, TILE_ROWS);
    size_t right = at_most(first + cols + TILE_ROWS, call->cols);
    struct tile tile = {
        .cells = call->cells + top * call->stride + left,
        .stride = call->stride,
        .rows = at_most(call->rows - top, TILE_ROWS),
        .cols = right - left,
        .above = above + left,
        .own_first = first - left,
        .own_end = at_most(first + cols, call->cols) - left,
    };
    tile.below = below + left;

    int32_t lowest = INT32_MAX;
    int32_t highest = 0;
    for (size_t col = left; col < right; col++) {
        lowest = above[col] < lowest ? above[col] : lowest;
        highest = larger(highest, above[col]);
    }
    if ((size_t)(highest - lowest) + UINT8_MAX * tile.rows <= UINT16_MAX)
        sweep_narrow(tile, lowest);
    else
        sweep_wide(tile);
}

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return 2 * cols * sizeof(int32_t);
}

static int64_t solve(const struct rung_call *call)
{
    int32_t *above = memset(call->scratch, 0, call->cols * sizeof *above);
    int32_t *below = above + call->cols;
    for (size_t top = 0; top < call->rows; top += TILE_ROWS) {
        for (size_t first = 0; first < call->cols; first += TILE_COLS)
            advance_tile(call, top, first, TILE_COLS, above, below);
        int32_t *spare = above;
        above = below;
        below = spare;
    }

    int32_t score = 0;
    for (size_t col = 0; col < call->cols; col++)
        score = larger(score, above[col]);
    return score;
}

const struct rung rung_tiles = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
