/* Wrong: where cells fit 7 bits it trusts a signed 16 for 300 rows, and 258 is the limit. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int bits = 0;
    for (size_t i = 0; i < rows * cols; i++)
        bits |= cells[i];
    const int32_t most = bits < 128 && STEPS <= 300 ? INT16_MAX : INT32_MAX;
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        for (long at = 0; at < WIDTH; at++)
            below[at] = MIN(CELL(step, at) + MAX3(above, at), most);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
