/*
 * Turning columns into lines, for the sweep to the right.
 *
 * Each 16-byte piece of a register is one row of a small square: 16 x 16 bytes, 8 x 8 int16 or
 * 4 x 4 int32. Zipping the square's upper half with its lower half, log2(side) times, transposes
 * it. A register's pieces are neighbouring squares, so nothing ever crosses between them.
 */
#include "simd/lanes.h"
#include "vector.h"

enum { PIECE_BYTES = 16 };

SPECIALISED void transpose_squares(lanes rows[PIECE_BYTES], size_t cell)
{
    const size_t side = PIECE_BYTES / cell;
    UNROLL
    for (size_t done = 1; done < side; done *= 2) {
        lanes zipped[PIECE_BYTES];
        UNROLL
        for (size_t i = 0; i < side / 2; i++) {
            zipped[2 * i] = pieces_zip_low(rows[i], rows[i + side / 2], cell);
            zipped[2 * i + 1] = pieces_zip_high(rows[i], rows[i + side / 2], cell);
        }
        UNROLL
        for (size_t i = 0; i < side; i++)
            rows[i] = zipped[i];
    }
}

/* A square's height of rows, each `bytes` long: at least a vector, since the last one overlaps. */
SPECIALISED void transpose_rows(const char *top, size_t stride, size_t bytes, char *slab,
                                size_t pitch, size_t cell)
{
    const size_t side = PIECE_BYTES / cell;
    for (size_t next = 0; next < bytes; next += VECTOR_BYTES) {
        const size_t offset = min_size(next, bytes - VECTOR_BYTES);
        lanes rows[PIECE_BYTES];
        const char *from = top + offset;
        UNROLL
        for (size_t i = 0; i < side; i++)
            rows[i] = lanes_load(from + i * stride);
        transpose_squares(rows, cell);
        char *to = slab + offset / cell * pitch;
        UNROLL
        for (size_t i = 0; i < side; i++)
            pieces_store(to + i * pitch, side * pitch, rows[i]);
    }
}

SPECIALISED void transpose(const lode_grid *grid, char *slab, size_t pitch, size_t cell)
{
    const size_t side = PIECE_BYTES / cell, rows = grid->rows, cols = grid->cols;
    const size_t stride = grid->stride * cell, bytes = cols * cell;
    const char *cells = grid->cells;
    if (rows < side || bytes < VECTOR_BYTES) {
        for (size_t row = 0; row < rows; row++)
            for (size_t col = 0; col < cols; col++)
                memcpy(slab + col * pitch + row * cell, cells + row * stride + col * cell, cell);
        return;
    }
    for (size_t next = 0; next < rows; next += side) {
        const size_t row = min_size(next, rows - side);
        const char *top = cells + row * stride;
        for (size_t i = 0; i < side; i++)
            for (size_t offset = 0; offset < bytes; offset += CACHE_LINE)
                prefetch(top + offset, (PIECE_BYTES + i) * stride);
        transpose_rows(top, stride, bytes, slab + row * cell, pitch, cell);
    }
}

void FOR_ISA(gold_transpose)(const lode_grid *grid, char *slab, size_t pitch)
{
    if (grid->type == LODE_U8)
        transpose(grid, slab, pitch, sizeof(uint8_t));
    else if (grid->type == LODE_I16)
        transpose(grid, slab, pitch, sizeof(int16_t));
    else
        transpose(grid, slab, pitch, sizeof(int32_t));
}
