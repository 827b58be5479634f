/*
 * Transposing one epoch of a tile into a `slab`, laid out in the stripes of right.c.
 *
 * Memory must be read a long run at a time, so the cells of a whole epoch wait here, in the second
 * cache level. A line of the slab holds as many successive steps as a lane has phases.
 */
#ifndef KERNELS_GOLD_SLAB_H
#define KERNELS_GOLD_SLAB_H

#include "gains.h"
#include "simd/transpose.h"

/* The cells of one epoch. The first `whole` rows can be loaded in whole vectors. */
struct source {
    const char *cells;
    size_t stride;
    size_t rows;
    size_t whole;
    size_t bytes;
    lanes flip;
};

SPECIALISED struct source source_of(const struct mine *mine, size_t steps, size_t phases)
{
    const size_t cell = sizeof(lane) / phases, rows = mine->grid.rows;
    struct source source = {mine->grid.cells, mine->grid.stride * cell,       rows, rows,
                            steps * cell,     flip_of(mine->smallest, phases)};
    const size_t readable = (rows - 1) * source.stride + mine->grid.cols * cell;
    while (source.whole > 0 &&
           (source.whole - 1) * source.stride + round_up(source.bytes, VECTOR_BYTES) > readable)
        source.whole--;
    return source;
}

/* Transposes SIDE rows that lie `apart` bytes apart into one piece of each line of the slab. */
SPECIALISED void transpose_rows(const struct source *source, const char *first, size_t apart,
                                char *slab, size_t pitch)
{
    for (size_t offset = 0; offset < source->bytes; offset += VECTOR_BYTES) {
        lanes rows[SIDE];
        UNROLL
        for (size_t i = 0; i < SIDE; i++)
            rows[i] = lanes_load(first + i * apart + offset) ^ source->flip;
        transpose_squares(rows);
        char *to = slab + offset / sizeof(lane) * pitch;
        UNROLL
        for (size_t i = 0; i < SIDE; i++, to += pitch)
            pieces_store(to, SIDE * pitch, rows[i]);
    }
}

/* The same near the grid's end, through a copy. Rows past the end gain 0. */
static void transpose_last_rows(const struct source *source, size_t row, size_t stripe, char *slab,
                                size_t pitch)
{
    char copy[SIDE][EPOCH_BYTES];
    for (size_t i = 0; i < SIDE; i++, row += stripe) {
        for (size_t offset = 0; offset < source->bytes; offset += VECTOR_BYTES)
            lanes_store(copy[i] + offset,
                        row < source->whole
                            ? lanes_load(source->cells + row * source->stride + offset)
                            : source->flip);
        if (row >= source->whole && row < source->rows)
            memcpy(copy[i], source->cells + row * source->stride, source->bytes);
    }
    transpose_rows(source, copy[0], EPOCH_BYTES, slab, pitch);
}

static inline void prefetch_rows(const char *first, size_t apart, size_t count)
{
    UNROLL
    for (size_t i = 0; i < count; i++) {
        prefetch_far(first, i * apart);
        prefetch_far(first, i * apart + CACHE_LINE);
    }
    if (((uintptr_t)first | apart) % CACHE_LINE != 0)
        for (size_t i = 0; i < count; i++)
            prefetch_far(first, i * apart + EPOCH_BYTES - 1);
}

static void fill_slab(struct source source, size_t stripe, char *slab, size_t pitch)
{
    const size_t apart = stripe * source.stride;
    for (size_t vector = 0; vector < stripe; vector++) {
        for (size_t piece = 0; piece < PIECES; piece++) {
            const size_t row = piece * SIDE * stripe + vector;
            char *to = slab + vector * VECTOR_BYTES + piece * PIECE_BYTES;
            if (row + (SIDE - 1) * stripe < source.whole)
                transpose_rows(&source, source.cells + row * source.stride, apart, to, pitch);
            else
                transpose_last_rows(&source, row, stripe, to, pitch);

            /* The rows that follow these, but none past the grid: each could cost a page walk. */
            if (row + 1 + (SIDE - 1) * stripe < source.rows)
                prefetch_rows(source.cells + (row + 1) * source.stride, apart, SIDE);
            else
                for (size_t next = row + 1; next < source.rows; next += stripe)
                    prefetch_rows(source.cells + next * source.stride, 0, 1);
        }
    }
}

#endif
