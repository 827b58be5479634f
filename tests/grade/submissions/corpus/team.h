/* One team for the whole sweep. STEP_LOOP and LAST_LOOP are the pragmas of its two loops. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int32_t *memory = calloc(2 * (WIDTH + 2), sizeof *memory), best = 0;
#pragma omp parallel if (WIDTH >= LEAST_WIDTH)
    {
        int32_t *above = memory + 1, *below = above + WIDTH + 2;
        for (long step = 0; step < STEPS; step++) {
            _Pragma(STEP_LOOP) for (long at = 0; at < WIDTH; at++) below[at] =
                CELL(step, at) + MAX3(above, at);
            SWAP(above, below);
        }
        _Pragma(LAST_LOOP) for (long at = 0; at < WIDTH; at++)
        {
            if (above[at] > best)
                best = above[at];
        }
    }
    free(memory);
    return best;
}
