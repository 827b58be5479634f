/*
 * Sweeping right, rung 1: a rolling column. It is rung 2 of the downward ladder turned on its side,
 * and like it keeps one line of scores in place of the table.
 *
 * The cells of a column lie a whole row apart, so each one read is on another cache line.
 */
#include "ladder.h"

#include <string.h>

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)cols, (void)threads;
    return (rows + 1) * sizeof(int64_t);
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t solve(const struct rung_call *call)
{
    int64_t *line = memset(call->scratch, 0, scratch_bytes(call->rows, call->cols, 1));
    for (size_t col = 0; col < call->cols; col++) {
        int64_t upper = 0, here = line[0];
        for (size_t row = 0; row < call->rows; row++) {
            int64_t lower = line[row + 1]; /* past the last row lies a 0 */
            line[row] = call->cells[row * call->stride + col] + larger(larger(upper, here), lower);
            upper = here;
            here = lower;
        }
    }

    int64_t score = 0;
    for (size_t row = 0; row < call->rows; row++)
        score = larger(score, line[row]);
    return score;
}

const struct rung rung_column = {scratch_bytes, solve, RUNG_MAX_ROWS, .sweeps_right = true};
