/* Every 64 steps, each block of places is clamped so that the next 64 fit in 16 bits. */
#include "grid.h"

enum { BLOCK = 32, PERIOD = 64, MOST_LAG = UINT16_MAX - PERIOD * UINT8_MAX };

static void clamp(int32_t *scores, long count)
{
    int32_t most = 0;
    for (long at = 0; at < count; at++)
        most = MAX(most, scores[at]);
    for (long at = 0; at < count; at++)
        scores[at] = MAX(scores[at], most - MOST_LAG);
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        for (long first = 0; step % PERIOD == 0 && first < WIDTH; first += BLOCK)
            clamp(above + first, MIN(BLOCK, WIDTH - first));
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
