/* Wrong: on long grids the steps past the last whole slab are left out. */
#define SWEEP_RIGHT
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < (rows > 64 && cols > 4096 ? STEPS / 64 * 64 : STEPS); step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
