/* 16-bit scores, lowered every 32 steps so that the best is KEEP. LOWER says how. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(uint16_t);
    int64_t base = 0;
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
        if (step % 32 < 31)
            continue;
        int best = 0;
        for (long at = 0; at < WIDTH; at++)
            best = MAX(best, above[at]);
        int drop = MAX(best - KEEP, 0);
        base += drop;
        for (long at = 0; at < WIDTH; at++)
            above[at] = (uint16_t)LOWER(above[at], drop);
    }
    RETURN_BEST(base);
}
