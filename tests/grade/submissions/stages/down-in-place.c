/*
 * Loop: no vectors
 * Tip: vectorise
 * Next: down-32
 */
#include "common.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *line = calloc(cols + 1, sizeof *line);
    for (size_t row = 0; row < rows; row++) {
        int left = 0, here = line[0];
        for (size_t col = 0; col < cols; col++) {
            const int right = line[col + 1];
            line[col] = cells[row * cols + col] + MAX(MAX(left, here), right);
            left = here, here = right;
        }
    }
    RETURN_BEST(line, 0, cols, line);
}
