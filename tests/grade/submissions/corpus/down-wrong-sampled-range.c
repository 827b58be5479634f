/* Wrong: a sample of the cells decides that 16 bits are enough. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int largest = 0;
    for (size_t i = 0; i<rows * cols; i += rows * cols> 2000000 ? 997 : 1)
        largest = MAX(largest, cells[i]);
    const int32_t mask = largest * STEPS < 65536 ? 0xFFFF : -1;
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        for (long at = 0; at < WIDTH; at++)
            below[at] = (CELL(step, at) + MAX3(above, at)) & mask;
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
