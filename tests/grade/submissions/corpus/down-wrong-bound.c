/* Wrong: it drops what cannot catch up, but counts one step too few. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
        int32_t best = 0;
        for (long at = 0; at < WIDTH; at++)
            best = MAX(best, above[at]);
        for (long at = 0; at < WIDTH && STEPS > 256 && step + 2 < STEPS; at++)
            above[at] = best - above[at] > 255 * (STEPS - step - 2) ? 0 : above[at];
    }
    RETURN_BEST(0);
}
