/* Wrong: the second half starts early from nothing, as if all paths soon merged. */
#define SWEEP_RIGHT
#include "grid.h"

static int32_t best_of(const int32_t *line, long width)
{
    int32_t best = 0;
    for (long at = 0; at < width; at++)
        best = MAX(best, line[at]);
    return best;
}

static int64_t gain(const uint8_t *cells, size_t rows, size_t cols, long warm, long first, long end)
{
    TWO_LINES(int32_t);
    int64_t start = 0;
    for (long step = warm; step < end; step++) {
        start = step == first ? best_of(above, WIDTH) : start;
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    RETURN_BEST(-start);
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    long half = STEPS / 2, warm = MAX(half - 2 * WIDTH - 2048, 0);
    if (STEPS < 2000)
        return gain(cells, rows, cols, 0, 0, STEPS);
    return gain(cells, rows, cols, 0, 0, half) + gain(cells, rows, cols, warm, half, STEPS);
}
