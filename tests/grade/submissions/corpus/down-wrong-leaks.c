/* Wrong: one way out of the function frees nothing. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    if (WIDTH == 1)
        return above[0];
    RETURN_BEST(0);
}
