/*
 * Sweeping right, rung 2: slabs, filled a byte at a time. The steps now run in vectors, on x86-64
 * in four SSE2 lanes, and the copy is what remains of the cost of reading down a column.
 */
#include "slab_tmpl.h"

static void fill_slab(uint8_t *restrict slab, const uint8_t *restrict cells, size_t stride,
                      size_t rows, size_t cols)
{
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++)
            slab[col * rows + row] = cells[row * stride + col];
    }
}

const struct rung rung_slab = {scratch_bytes, solve, SLAB_MAX_ROWS, .sweeps_right = true};
