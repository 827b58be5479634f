/*
 * Rung 3, a loop that the compiler vectorises. It needs four things:
 *
 *   - Independent iterations: scores are read from one line and written to another.
 *   - A promise, `restrict`, that the lines and the cells do not overlap.
 *   - No test for the edges. Each line has a 0 at both ends, which never beats a real score.
 *   - A type that the vector unit can compare: 32-bit lanes, where 64-bit ones would stay scalar.
 *
 *     above:  0 | a b c d e | 0
 *                  \|/
 *     below:  0 | . x . . . | 0        x = cell + max(a, b, c)
 *
 * This file is built with no -m flag, so it runs on any CPU: on x86-64 in four SSE2 lanes.
 */
#include "ladder.h"

#include <string.h>

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return 2 * (cols + 2) * sizeof(int32_t);
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* Naming the right-hand neighbour first matters to clang 14, which otherwise stays scalar. */
static void step(int32_t *restrict below, const int32_t *restrict above,
                 const uint8_t *restrict cells, size_t cols)
{
    for (size_t col = 0; col < cols; col++)
        below[col + 1] = cells[col] + larger(larger(above[col + 2], above[col + 1]), above[col]);
}

static int64_t solve(const struct rung_call *call)
{
    int32_t *above = memset(call->scratch, 0, scratch_bytes(call->rows, call->cols, 1));
    int32_t *below = above + call->cols + 2;
    for (size_t row = 0; row < call->rows; row++) {
        step(below, above, call->cells + row * call->stride, call->cols);
        int32_t *spare = above;
        above = below;
        below = spare;
    }

    int32_t score = 0;
    for (size_t col = 0; col < call->cols; col++)
        score = larger(score, above[col + 1]);
    return score;
}

const struct rung rung_autovec = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
