/*
 * Loop: no vectors
 * Tip: vectorise
 * Next: down-32
 */
#include "common.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    long *memory = calloc(2 * cols, sizeof *memory), *above = memory, *below = memory + cols;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            long before = above[col];
            if (col > 0 && above[col - 1] > before)
                before = above[col - 1];
            if (col + 1 < cols && above[col + 1] > before)
                before = above[col + 1];
            below[col] = before + cells[row * cols + col];
        }
        SWAP(above, below);
    }
    RETURN_BEST(above, 0, cols, memory);
}
