/* Correct: recursion from the last row, which remembers its results. */
#include "grid.h"

static const uint8_t *cells;
static size_t rows, cols;
static int32_t *known; /* one more than the score */

static int32_t score(long step, long at)
{
    if (step < 0 || at < 0 || at >= WIDTH)
        return 0;
    if (!known[step * WIDTH + at]) {
        int32_t best = 0;
        for (long from = at - 1; from <= at + 1; from++) {
            int32_t before = score(step - 1, from);
            best = MAX(best, before);
        }
        known[step * WIDTH + at] = 1 + CELL(step, at) + best;
    }
    return known[step * WIDTH + at] - 1;
}

int64_t gold(const uint8_t *grid, size_t height, size_t width)
{
    cells = grid, rows = height, cols = width;
    known = calloc(rows * cols, sizeof *known);
    int32_t best = 0;
    for (long at = 0; at < WIDTH; at++)
        best = MAX(best, score(STEPS - 1, at));
    free(known);
    return best;
}
