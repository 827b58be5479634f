/* Wrong: it sweeps from both ends, and joins the halves in blocks that do not overlap. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    enum { BLOCK = 2048 };
    int32_t *memory = calloc(4 * (WIDTH + 2), sizeof *memory), *halves[2], best = 0;
    for (long half = 0; half < 2; half++) {
        int32_t *above = memory + 2 * half * (WIDTH + 2) + 1, *below = above + WIDTH + 2;
        for (long i = 0; i < (STEPS + half) / 2; i++) {
            ADVANCE(half ? STEPS - 1 - i : i, 0, WIDTH);
            SWAP(above, below);
        }
        halves[half] = above;
    }
    for (long at = 0; at < WIDTH; at++) {
        int32_t left = at % BLOCK ? halves[0][at - 1] : 0;
        best = MAX(best, halves[1][at] + MAX(left, MAX(halves[0][at], halves[0][at + 1])));
    }
    free(memory);
    return best;
}
