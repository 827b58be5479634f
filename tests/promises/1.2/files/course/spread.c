/*
 * A faster rival, in 32-bit lanes. A path can get anywhere in cols / 4 + 1 steps, so a line's
 * scores lie within 255 times that of each other. Taking any one of them from all, now and then,
 * keeps them in 32 bits for as many rows as there are, on grids of up to 2^24 columns.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { ROWS_A_BASE = 1024 };

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* `line` has two more scores before its start, and two after its end. */
static void join_ends(int32_t *line, ptrdiff_t cols)
{
    for (ptrdiff_t i = 0; i < 2; i++) {
        line[-1 - i] = line[cols - 1 - i];
        line[cols + i] = line[i];
    }
}

static void step(int32_t *restrict below, const int32_t *restrict above,
                 const uint8_t *restrict cells, ptrdiff_t cols)
{
    for (ptrdiff_t col = 0; col < cols; col++)
        below[col] = cells[col] + larger(larger(larger(above[col + 2], above[col + 1]), above[col]),
                                         larger(above[col - 1], above[col - 2]));
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int32_t *memory = calloc(2 * (cols + 4), sizeof *memory);
    if (!memory)
        abort();
    int32_t *lines[2] = {memory + 2, memory + cols + 6};
    int64_t base = 0;
    for (size_t row = 0; row < rows; row++) {
        int32_t *below = lines[(row + 1) % 2];
        step(below, lines[row % 2], cells + row * cols, (ptrdiff_t)cols);
        if (row % ROWS_A_BASE == ROWS_A_BASE - 1) {
            int32_t first = below[0];
            for (size_t col = 0; col < cols; col++)
                below[col] -= first;
            base += first;
        }
        join_ends(below, (ptrdiff_t)cols);
    }
    int32_t best = INT32_MIN;
    for (size_t col = 0; col < cols; col++)
        best = larger(best, lines[rows % 2][col]);
    free(memory);
    return base + best;
}
