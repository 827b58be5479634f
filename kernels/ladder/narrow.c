/*
 * Rung 5, narrow lanes. A vector holds twice as many 16-bit scores as 32-bit ones, but a score
 * outgrows 16 bits after 257 rows. Subtracting one number from a whole line changes no choice, so
 * each block of rows works on scores less the lowest of them.
 *
 * That is not enough by itself: a bright stripe spreads a line by 255 for each column. So the lanes
 * are chosen from a bound before each block. They start at no more than the line's spread, and each
 * row adds at most 255, so 16 bits are exact if
 *
 *     highest - lowest + 255 * rows <= 65535
 *
 * Otherwise the block stays in 32 bits. The loops are those of rung 3: the type is the whole
 * change.
 */
#include "ladder.h"

#include <string.h>

/* Longer blocks convert less often, but leave less room for the spread: here half of the range. */
enum { BLOCK_ROWS = 128 };

/* Each of these has a 0 on both sides of its `cols` scores. */
struct lines {
    int32_t *wide[2];
    uint16_t *narrow[2];
};

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return 2 * (cols + 2) * (sizeof(int32_t) + sizeof(uint16_t));
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static uint16_t larger16(uint16_t a, uint16_t b)
{
    return a > b ? a : b;
}

static void step_wide(int32_t *restrict below, const int32_t *restrict above,
                      const uint8_t *restrict cells, size_t cols)
{
    for (size_t col = 0; col < cols; col++)
        below[col + 1] = cells[col] + larger(larger(above[col + 2], above[col + 1]), above[col]);
}

static void step_narrow(uint16_t *restrict below, const uint16_t *restrict above,
                        const uint8_t *restrict cells, size_t cols)
{
    for (size_t col = 0; col < cols; col++)
        below[col + 1] =
            (uint16_t)(cells[col] + larger16(larger16(above[col + 2], above[col + 1]), above[col]));
}

/* Moves the scores in wide[0] down by `rows` rows. */
static void advance(const struct lines *lines, const uint8_t *cells, size_t stride, size_t rows,
                    size_t cols)
{
    int32_t *scores = lines->wide[0];
    int32_t lowest = INT32_MAX;
    int32_t highest = 0;
    for (size_t col = 1; col <= cols; col++) {
        lowest = scores[col] < lowest ? scores[col] : lowest;
        highest = larger(highest, scores[col]);
    }

    if ((size_t)(highest - lowest) + UINT8_MAX * rows > UINT16_MAX) {
        for (size_t row = 0; row < rows; row++)
            step_wide(lines->wide[(row + 1) % 2], lines->wide[row % 2], cells + row * stride, cols);
        memmove(scores, lines->wide[rows % 2], (cols + 2) * sizeof *scores);
        return;
    }
    for (size_t col = 1; col <= cols; col++)
        lines->narrow[0][col] = (uint16_t)(scores[col] - lowest);
    for (size_t row = 0; row < rows; row++)
        step_narrow(lines->narrow[(row + 1) % 2], lines->narrow[row % 2], cells + row * stride,
                    cols);
    for (size_t col = 1; col <= cols; col++)
        scores[col] = lowest + lines->narrow[rows % 2][col];
}

static int64_t solve(const struct rung_call *call)
{
    size_t length = call->cols + 2;
    int32_t *wide = memset(call->scratch, 0, scratch_bytes(call->rows, call->cols, 1));
    uint16_t *narrow = (uint16_t *)(wide + 2 * length);
    struct lines lines = {{wide, wide + length}, {narrow, narrow + length}};
    for (size_t top = 0; top < call->rows; top += BLOCK_ROWS) {
        size_t rows = call->rows - top < BLOCK_ROWS ? call->rows - top : BLOCK_ROWS;
        advance(&lines, call->cells + top * call->stride, call->stride, rows, call->cols);
    }

    int32_t score = 0;
    for (size_t col = 1; col <= call->cols; col++)
        score = larger(score, wide[col]);
    return score;
}

const struct rung rung_narrow = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
