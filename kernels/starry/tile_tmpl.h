/*
 * Starry Field on one tile: gather its planes, walk down a few rows, and keep what can still win.
 *
 * Lanes are columns. Each row is written one slot to the left of the row above, so a plane is
 * updated in place, and the columns borrowed from the neighbours are used up by the last row:
 *
 *     slot      0  1  2  3  4  5  6  7
 *     before   -2 -1  a  b  c  d +1 +2      a to d are the tile's own columns
 *     row 1    -1  a  b  c  d +1            slot i comes from slots i, i + 1 and i + 2
 *     row 2     a  b  c  d
 *
 * The caller picks lanes that hold every score. An unreached state starts at LANE_MIN and gains as
 * any other does, so the lanes also hold one tile's gain, and it is reset after each tile.
 *
 * This is the frame that pruned.c and plain.c share. Each defines TILE_BLOCKS, and the two
 * functions left open.
 */
#ifndef KERNELS_STARRY_TILE_TMPL_H
#define KERNELS_STARRY_TILE_TMPL_H

#include "squares.h"

enum {
    BLOCK_COLS = BLOCK_BYTES / sizeof(lane),
    DEPTH = LANE_BITS == 64 ? SHALLOWEST_TILE : DEEPEST_TILE,
    PITCH = STARRY_PITCH_BLOCKS(TILE_BLOCKS) * BLOCK_COLS,
    CACHED_BOARD_BYTES = 1 << 20, /* on a larger board, a tile prefetches for the one below */
};

/* Plane i is for the multiplier low + i. One more, all unreached, lies ready above them. */
struct planes {
    lane *first;
    size_t width; /* the slots in use, from a block before the first */
    size_t low;
    size_t count;
};

static lane *plane_at(const struct planes *planes, size_t index)
{
    return planes->first + index * PITCH;
}

static void clear_plane(const struct planes *planes, size_t index)
{
    lane *plane = plane_at(planes, index) - BLOCK_COLS;
    for (size_t slot = 0; slot < planes->width; slot += LANES)
        lanes_store(plane + slot, lanes_of(LANE_MIN));
}

/* Marks a block's width of slots as unreached, in the planes from `first` up to `end`. */
static inline void clear_block(lane *slots, size_t first, size_t end)
{
    for (size_t index = first; index < end; index++)
        for (size_t i = 0; i < BLOCK_COLS; i += LANES)
            lanes_store(slots + index * PITCH + i, lanes_of(LANE_MIN));
}

static struct planes gather(const struct starry_tile *tile)
{
    const struct starry_band all = tile->band;
    const size_t width = (tile->end_block - tile->first_block + 4) * BLOCK_COLS;
    const struct planes planes = {(lane *)tile->scratch + PITCH + BLOCK_COLS, width, all.low,
                                  all.count};
    const size_t end = min_size(tile->end_block + 1, divide_up(tile->board->cols, BLOCK_COLS));
    lane *slots = planes.first + tile->depth - BLOCK_COLS;
    for (size_t next = tile->first_block; next <= end; next++, slots += BLOCK_COLS) {
        const struct starry_band band = starry_band_of(tile->before, next - 1);
        const size_t skipped = band.count > 0 ? band.low - all.low : 0;
        const lane *from = (const lane *)starry_plane(tile->before, band, 0);
        clear_block(slots, 0, skipped);
        for (size_t index = 0; index < band.count; index++)
            memcpy(slots + (skipped + index) * PITCH, from + index * BLOCK_COLS, BLOCK_BYTES);
        clear_block(slots, skipped + band.count, all.count);
    }
    clear_block(slots, 0, all.count); /* the last vector of a row reaches this far */
    clear_plane(&planes, all.count);
    return planes;
}

/* The slots of one row that matter, where slot 0 is in column `origin`. */
struct row_span {
    size_t row;
    ptrdiff_t origin;
    size_t first;
    size_t end;
};

/* Advances one row, and tells whether a path reached the plane above. */
static bool advance_row(const lode_grid *board, struct planes planes, struct row_span span);

/* The planes from `first` to `last`. If no path reaches any, `last` is negative. */
static inline struct starry_band band_between(lane first, lane last)
{
    return last < 0 ? (struct starry_band){0}
                    : (struct starry_band){(uint32_t)first, (uint32_t)(last - first + 1), 0};
}

/* The planes to keep for the `cols` columns from `slot` on. */
static struct starry_band live_planes(const struct planes *planes, size_t slot, size_t cols,
                                      struct starry_suffix_limits limits);

/* Kept as a loop, which every variant's compiler vectorises; unrolled, it stays scalar. */
static inline void keep_real_scores(lane *restrict to, const lane *restrict from,
                                    const lane *restrict thresholds)
{
#pragma GCC unroll 1
    for (size_t col = 0; col < BLOCK_COLS; col++)
        to[col] = from[col] > thresholds[col] ? from[col] : LANE_MIN;
}

/* Stores a block's live planes from `start` on. At the end of the board it returns their best. */
static lane scatter(const struct starry_tile *tile, const struct planes *planes, size_t block,
                    size_t start)
{
    const size_t slot = (block - tile->first_block) * BLOCK_COLS;
    const size_t cols = min_size(tile->board->cols - block * BLOCK_COLS, BLOCK_COLS);
    const struct starry_band live = tile->prunes
                                        ? live_planes(planes, slot, cols, tile->limits)
                                        : (struct starry_band){0, (uint32_t)planes->count, 0};
    tile->after->bands[block] =
        (struct starry_band){(uint32_t)planes->low + live.low, live.count, start};

    /* Only a lane on the board, and in it only a real score, passes its threshold. */
    lane thresholds[BLOCK_COLS];
    for (size_t col = 0; col < BLOCK_COLS; col++)
        thresholds[col] = col < cols ? -1 : LANE_MAX;
    lane *to = (lane *)starry_plane(tile->after, tile->after->bands[block], 0);
    const lane *from = plane_at(planes, live.low) + slot;
    for (size_t index = 0; index < live.count; index++)
        keep_real_scores(to + index * BLOCK_COLS, from + index * PITCH, thresholds);

    lane best = 0;
    if (tile->row + tile->depth == tile->board->rows)
        for (size_t i = 0; i < (size_t)live.count * BLOCK_COLS; i++)
            best = to[i] > best ? to[i] : best;
    return best;
}

static int64_t advance(const struct starry_tile *tile)
{
    const lode_grid board = *tile->board;
    const size_t left = tile->first_block * BLOCK_COLS, right = tile->end_block * BLOCK_COLS;
    const bool uncached = board.rows * board.stride > CACHED_BOARD_BYTES;
    struct planes planes = gather(tile);
    for (size_t step = 0; step < tile->depth; step++) {
        const size_t borrowed = tile->depth - 1 - step;
        const struct row_span span = {
            .row = tile->row + step,
            .origin = (ptrdiff_t)left - (ptrdiff_t)borrowed,
            .first = borrowed - min_size(borrowed, left),
            .end = min_size(right + borrowed, board.cols) + borrowed - left,
        };
        if (uncached && span.row + DEPTH < board.rows)
            prefetch_squares(&board, span.row + DEPTH, left, min_size(right, board.cols));
        if (advance_row(&board, planes, span))
            clear_plane(&planes, ++planes.count);
    }

    int64_t best = 0;
    for (size_t block = tile->first_block, start = tile->band.start; block < tile->end_block;
         start += tile->after->bands[block++].count)
        best = max_i64(best, scatter(tile, &planes, block, start));
    return best;
}

#endif
