/* Wrong: a float cannot hold a long path's score. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(float);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
