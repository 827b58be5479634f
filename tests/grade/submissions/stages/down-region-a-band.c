/*
 * Loop: 32-bit lanes
 * Tip: 16 bits
 * Next: none
 */
#include "common.h"

enum { TILE = 4000, DEPTH = 100 };

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *memory = calloc(2 * cols, sizeof *memory), *from = memory, *to = memory + cols;
    for (size_t top = 0; top < rows; top += DEPTH) {
#pragma omp parallel for num_threads(2) if (cols > TILE)
        for (size_t first = 0; first < cols; first += TILE) {
            const size_t left = first - MIN(first, DEPTH),
                         width = MIN(first + TILE + DEPTH, cols) - left;
            int lines[2][TILE + 2 * DEPTH + 2], *above = lines[0], *below = lines[1];
            above[0] = below[0] = above[width + 1] = below[width + 1] = 0;
            memcpy(above + 1, from + left, width * sizeof *above);
            for (size_t row = top; row < MIN(top + DEPTH, rows); row++) {
                const uint8_t *own = cells + row * cols + left;
#pragma omp simd
                for (size_t at = 0; at < width; at++)
                    below[at + 1] = own[at] + MAX3(above, at);
                SWAP(above, below);
            }
            memcpy(to + first, above + 1 + first - left, MIN(TILE, cols - first) * sizeof *to);
        }
        SWAP(from, to);
    }
    RETURN_BEST(from, 0, cols, memory);
}
