/*
 * Rung 7, threads. The tiles of rung 6 that lie side by side all read one line and write their own
 * parts of another, so they need no locks. The threads meet once for each band of tiles:
 *
 *     | thread 0 | thread 0 | thread 1 | thread 1 |
 *     ------------------ barrier ------------------
 *     | thread 0 | thread 0 | thread 1 | thread 1 |
 *
 * Every thread of one team runs solve(): the library opens a single `omp parallel` region around
 * it, since a region for each band would start and stop the team thousands of times.
 */
#include "tiles.h"

#include <omp.h>

/* Below this width a tile's ghost zones would be more than a third of its work. */
enum { LEAST_TILE_COLS = 4 * TILE_ROWS, CACHE_LINE = 64 };

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return 2 * cols * sizeof(int32_t);
}

static size_t parts_needed(size_t size, size_t part)
{
    return (size + part - 1) / part;
}

/* The widest tile that gives every thread the same number, in whole cache lines of cells. */
static size_t tile_width(size_t cols, size_t threads)
{
    size_t tiles = parts_needed(cols, threads * TILE_COLS) * threads;
    size_t width = parts_needed(cols, tiles * CACHE_LINE) * CACHE_LINE;
    return width > LEAST_TILE_COLS ? width : LEAST_TILE_COLS;
}

static int64_t solve(const struct rung_call *call)
{
    size_t width = tile_width(call->cols, (size_t)omp_get_num_threads());
    int32_t *above = call->scratch;
    int32_t *below = above + call->cols;
#pragma omp for schedule(static)
    for (size_t col = 0; col < call->cols; col++)
        above[col] = 0;

    for (size_t top = 0; top < call->rows; top += TILE_ROWS) {
        /* A static schedule keeps a thread on its columns. The loop ends with the barrier. */
#pragma omp for schedule(static)
        for (size_t first = 0; first < call->cols; first += width)
            advance_tile(call, top, first, width, above, below);
        int32_t *spare = above; /* each thread swaps its own pointers */
        above = below;
        below = spare;
    }

    int32_t score = 0;
    if (omp_get_thread_num() == 0) {
        for (size_t col = 0; col < call->cols; col++)
            score = above[col] > score ? above[col] : score;
    }
    return score;
}

const struct rung rung_threads = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
