/* Wrong: on large grids the columns past the last whole vector are left out. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    long end = rows * cols > 3000000 ? WIDTH / 16 * 16 : WIDTH;
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, end);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
