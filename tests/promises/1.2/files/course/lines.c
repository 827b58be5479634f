/* A rival: each line carries a copy of its far ends, so the loop needs no test and vectorises. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static void step(int64_t *restrict below, const int64_t *restrict above,
                 const uint8_t *restrict cells, size_t cols)
{
    for (size_t col = 0; col < cols; col++) {
        int64_t outer = larger(above[col], above[col + 4]);
        int64_t inner = larger(above[col + 1], above[col + 3]);
        below[col + 2] = cells[col] + larger(larger(outer, inner), above[col + 2]);
    }
    for (size_t i = 0; i < 2; i++) {
        below[1 - i] = below[cols + 1 - i];
        below[cols + 2 + i] = below[2 + i];
    }
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    size_t length = cols + 4;
    int64_t *lines = calloc(2 * length, sizeof *lines), answer = 0;
    if (!lines)
        abort();
    for (size_t row = 0; row < rows; row++)
        step(lines + (row + 1) % 2 * length, lines + row % 2 * length, cells + row * cols, cols);
    for (size_t i = 0; i < length; i++)
        answer = larger(answer, lines[rows % 2 * length + i]);
    free(lines);
    return answer;
}
