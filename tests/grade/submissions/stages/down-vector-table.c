/*
 * Loop: 32-bit lanes
 * Tip: in place of a table
 * Next: down-32
 */
#include "common.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *table = calloc((rows + 1) * (cols + 2), sizeof *table);
    for (size_t row = 0; row < rows; row++) {
        const int *restrict above = table + row * (cols + 2);
        int *restrict below = table + (row + 1) * (cols + 2);
        for (size_t col = 0; col < cols; col++)
            below[col + 1] = cells[row * cols + col] + MAX3(above, col);
    }
    RETURN_BEST(table + rows * (cols + 2), 1, cols + 1, table);
}
