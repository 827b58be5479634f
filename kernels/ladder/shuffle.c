/*
 * Sweeping right, rung 3: the slab is filled 16 x 16 cells at a time, in registers, and the steps
 * are built with -mavx2.
 *
 * Interleaving the bytes of vector i with those of vector i + 8 is a perfect shuffle of all 256
 * cells: it rotates the 8 bits of each cell's position by one. Four shuffles therefore swap the 4
 * bits of its row with the 4 of its column.
 */
#include "slab_tmpl.h"

#include <immintrin.h>

enum { SIDE = 16 };

static void transpose_block(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride)
{
    __m128i block[SIDE], shuffled[SIDE];
    for (size_t i = 0; i < SIDE; i++)
        block[i] = _mm_loadu_si128((const __m128i *)(from + i * from_stride));
#pragma GCC unroll 4
    for (int round = 0; round < 4; round++) {
        for (size_t i = 0; i < SIDE / 2; i++) {
            shuffled[2 * i] = _mm_unpacklo_epi8(block[i], block[i + SIDE / 2]);
            shuffled[2 * i + 1] = _mm_unpackhi_epi8(block[i], block[i + SIDE / 2]);
        }
        for (size_t i = 0; i < SIDE; i++)
            block[i] = shuffled[i];
    }
    for (size_t i = 0; i < SIDE; i++)
        _mm_storeu_si128((__m128i *)(to + i * to_stride), block[i]);
}

static void fill_slab(uint8_t *restrict slab, const uint8_t *restrict cells, size_t stride,
                      size_t rows, size_t cols)
{
    size_t whole_rows = rows / SIDE * SIDE, whole_cols = cols / SIDE * SIDE;
    for (size_t row = 0; row < whole_rows; row += SIDE) {
        for (size_t col = 0; col < whole_cols; col += SIDE)
            transpose_block(slab + col * rows + row, rows, cells + row * stride + col, stride);
    }
    /* What the blocks leave goes a byte at a time: a whole vector would read past the grid. */
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = row < whole_rows ? whole_cols : 0; col < cols; col++)
            slab[col * rows + row] = cells[row * stride + col];
    }
}

const struct rung rung_shuffle = {scratch_bytes, solve, SLAB_MAX_ROWS, .sweeps_right = true};
