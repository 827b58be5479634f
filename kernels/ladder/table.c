/*
 * Rung 1, the textbook table. best[row][col] is the largest sum of a path from the top row to that
 * cell:
 *
 *     best[row][col] = cell[row][col] + max(best[row - 1][col - 1],
 *                                           best[row - 1][col],
 *                                           best[row - 1][col + 1])
 *
 * It writes eight bytes of table for each byte that it reads, and reads each back only once.
 */
#include "ladder.h"

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)threads;
    return rows * cols * sizeof(int64_t);
}

static int64_t best_above(const int64_t *best, size_t cols, size_t row, size_t col)
{
    if (row == 0)
        return 0;
    int64_t above = best[(row - 1) * cols + col];
    if (col > 0 && best[(row - 1) * cols + col - 1] > above)
        above = best[(row - 1) * cols + col - 1];
    if (col + 1 < cols && best[(row - 1) * cols + col + 1] > above)
        above = best[(row - 1) * cols + col + 1];
    return above;
}

static int64_t solve(const struct rung_call *call)
{
    int64_t *best = call->scratch;
    for (size_t row = 0; row < call->rows; row++) {
        for (size_t col = 0; col < call->cols; col++)
            best[row * call->cols + col] =
                call->cells[row * call->stride + col] + best_above(best, call->cols, row, col);
    }

    const int64_t *last = best + (call->rows - 1) * call->cols;
    int64_t score = 0;
    for (size_t col = 0; col < call->cols; col++)
        score = last[col] > score ? last[col] : score;
    return score;
}

const struct rung rung_table = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
