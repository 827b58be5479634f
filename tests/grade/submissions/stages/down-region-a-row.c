/*
 * Loop: such as barriers
 * Tip: wait less often
 * Next: down-region-a-band
 */
#include "common.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *memory = calloc(2 * (cols + 2), sizeof *memory), *above = memory,
        *below = memory + cols + 2;
    for (size_t row = 0; row < rows; row++) {
#pragma omp parallel for simd num_threads(2) if (parallel                                          \
                                                 : cols > 250)                                     \
    firstprivate(above, below, cells, row, cols)
        for (size_t col = 0; col < cols; col++)
            below[col + 1] = cells[row * cols + col] + MAX3(above, col);
        SWAP(above, below);
    }
    RETURN_BEST(above, 1, cols + 1, memory);
}
