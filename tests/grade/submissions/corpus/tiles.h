/* Tiles of TILE places, each taken DEPTH steps with a halo. Exact if each halo is DEPTH wide. */
#include "grid.h"

#ifndef LEFT_HALO
#define LEFT_HALO HALO
#define RIGHT_HALO HALO
#endif
#ifndef FIRST_BAND
#define FIRST_BAND 0
#endif

static void advance_tile(const uint8_t *cells, size_t rows, size_t cols, long top, long first,
                         long end, const int32_t *from, int32_t *to)
{
    long left = MAX(first - LEFT_HALO, 0), width = MIN(end + RIGHT_HALO, WIDTH) - left;
    int32_t *memory = calloc(2 * (width + 2), sizeof *memory);
    int32_t *above = memory + 1, *below = above + width + 2;
    memcpy(above, from + left, width * sizeof *above);
    for (long step = top; step < MIN(top + DEPTH, STEPS); step++) {
        for (long at = 0; at < width; at++)
            below[at] = CELL(step, left + at) + MAX3(above, at);
        SWAP(above, below);
    }
    memcpy(to + first, above + first - left, (end - first) * sizeof *above);
    free(memory);
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long at = 0; at < WIDTH * FIRST_BAND; at++)
        above[at] = CELL(0, at);
    const long tile = TILE;
    for (long band = FIRST_BAND; band < STEPS; band += DEPTH) {
#ifdef THREADED
#pragma omp parallel for if (THREADED)
#endif
        for (long first = 0; first < WIDTH; first += tile)
            advance_tile(cells, rows, cols, band, first, MIN(first + tile, WIDTH), above, below);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
