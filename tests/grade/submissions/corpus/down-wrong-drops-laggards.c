/* Wrong: a score far behind the best is given up. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
        int32_t best = 0;
        for (long at = 0; at < WIDTH && step % 64 == 63; at++)
            best = MAX(best, above[at]);
        for (long at = 0; at < WIDTH && step % 64 == 63; at++)
            above[at] = best - above[at] > 65535 ? 0 : above[at];
    }
    RETURN_BEST(0);
}
