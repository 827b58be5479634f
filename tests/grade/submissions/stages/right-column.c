/*
 * Loop: no vectors
 * Tip: vectorise
 * Next: right-slab
 */
#include "common.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *line = calloc(rows + 1, sizeof *line);
    for (size_t col = 0; col < cols; col++) {
        int upper = 0;
        for (size_t row = 0; row < rows; row++) {
            const int here = line[row];
            line[row] = cells[row * cols + col] + MAX(MAX(upper, here), line[row + 1]);
            upper = here;
        }
    }
    RETURN_BEST(line, 0, rows, line);
}
