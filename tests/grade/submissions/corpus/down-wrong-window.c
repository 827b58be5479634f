/* Wrong: after a first look it follows only the columns near the leader. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    long first = 0, end = WIDTH;
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, first, end);
        SWAP(above, below);
        if (step == STEPS - 8 && WIDTH > 5000) {
            long leader = 0;
            for (long at = 0; at < WIDTH; at++)
                leader = above[at] > above[leader] ? at : leader;
            first = MAX(leader - 2000, 0), end = MIN(leader + 2000, WIDTH);
        }
    }
    RETURN_BEST(0);
}
