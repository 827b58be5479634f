/*
 * Rung 2, a rolling line. A row of the table needs only the row above it, so one line of scores is
 * enough, and it stays in the cache. Overwriting it from left to right destroys a score just before
 * its right-hand neighbour needs it, so the three old scores slide along in variables:
 *
 *     line:   new  new  new | old  old  old  old
 *                       left  here right
 */
#include "ladder.h"

#include <string.h>

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return cols * sizeof(int64_t);
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* No score is negative, so 0 can stand for a neighbour that is off the grid. */
static void step(int64_t *line, const uint8_t *cells, size_t cols)
{
    int64_t left = 0;
    int64_t here = line[0];
    for (size_t col = 0; col + 1 < cols; col++) {
        int64_t right = line[col + 1];
        line[col] = cells[col] + larger(larger(left, here), right);
        left = here;
        here = right;
    }
    line[cols - 1] = cells[cols - 1] + larger(left, here);
}

static int64_t solve(const struct rung_call *call)
{
    int64_t *line = memset(call->scratch, 0, call->cols * sizeof *line);
    for (size_t row = 0; row < call->rows; row++)
        step(line, call->cells + row * call->stride, call->cols);

    int64_t score = 0;
    for (size_t col = 0; col < call->cols; col++)
        score = larger(score, line[col]);
    return score;
}

const struct rung rung_rolling = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
