/*
 * Sweeping right, rung 2: slabs, filled a byte at a time. The steps now run in vectors, on x86-64
 * in four SSE2 lanes, and the copy is what remains of the cost of reading down a column.
 */
#include "slab_tmpl.h"

/* A few rows at a time, so that both the reads and the writes stay on a few cache lines. */
enum { ROWS_A_PASS = 8 };

static void fill_slab(uint8_t *restrict slab, const uint8_t *restrict cells, size_t stride,
                      size_t rows, size_t cols)
{
    for (size_t top = 0; top < rows; top += ROWS_A_PASS) {
        size_t count = rows - top < ROWS_A_PASS ? rows - top : ROWS_A_PASS;
        for (size_t col = 0; col < cols; col++) {
            for (size_t i = 0; i < count; i++)
                slab[col * rows + top + i] = cells[(top + i) * stride + col];
        }
    }
}

const struct rung rung_slab = {scratch_bytes, solve, SLAB_MAX_ROWS, .sweeps_right = true};
