/*
 * Transposing SLAB_BYTES of every row of a tile into a `slab`, laid out in the stripes of
 * stripes.h. A line of the slab holds as many successive steps as a lane has phases.
 *
 * A stripe that runs past the last row repeats that row. No score changes by that, since a path
 * through the repeats could as well have stayed on the row itself.
 */
#ifndef KERNELS_GOLD_RIGHT_TRANSPOSE_H
#define KERNELS_GOLD_RIGHT_TRANSPOSE_H

#include "gold/stripes.h"
#include "simd/transpose.h"

enum {
    SLAB_LINES = SLAB_BYTES / sizeof(lane),
    SLAB_STEPS = SLAB_BYTES / CELL,
    LOAD_BYTES = GATHERED * PIECE_BYTES,
};

/* Each vector of the stripes has its lines together. One more keeps them in different cache sets.
 */
enum { SLAB_PITCH = SLAB_LINES + CACHE_LINE / VECTOR_BYTES };

struct slab {
    lanes *cells;
    size_t count;      /* vectors of the stripes */
    const char **rows; /* for each lane of each of those */
    size_t ahead;      /* from a row to its part of the slab after this; 0 to prefetch nothing */
};

/* A row's part may straddle three cache lines, but has then shared the first with the part before.
 */
SPECIALISED void prefetch_rows(const char *const *rows, size_t count, size_t ahead)
{
    UNROLL
    for (size_t i = 0; i < count; i++) {
        prefetch_far(rows[i], ahead + CACHE_LINE - 1);
        prefetch_far(rows[i], ahead + SLAB_BYTES - 1);
    }
}

SPECIALISED void find_rows(struct slab slab, const lode_grid *grid, const char *const *cells,
                           size_t share)
{
    const size_t stride = grid->stride * CELL;
    const char *first[LANES];
    size_t last[LANES];
    for (size_t k = 0; k < LANES; k++) {
        const size_t row = min_size((k & (share - 1)) * slab.count, grid->rows - 1);
        first[k] = cells[k / share] + row * stride, last[k] = (grid->rows - 1 - row) * stride;
    }
    for (size_t i = 0; i < slab.count; i++)
        for (size_t k = 0; k < LANES; k++)
            slab.rows[i * LANES + k] = first[k] + min_size(i * stride, last[k]);
}

/*
 * The last loads of a row may jut out of the cells, which `end` ends. This points such rows at a
 * copy, from `offset` on.
 */
static inline void redirect_rows(struct slab slab, size_t offset, const char *start,
                                 const char *end, char copy[SLAB_BYTES + LOAD_BYTES])
{
    const size_t copied = min_size((size_t)(end - start), SLAB_BYTES);
    const char *near = end - copied;
    if (copied == SLAB_BYTES) /* a constant length is quicker */
        memcpy(copy, near, SLAB_BYTES);
    else
        memcpy(copy, near, copied);
    const uintptr_t limit = (uintptr_t)near - offset, shift = (uintptr_t)copy - (uintptr_t)near;
    uintptr_t *rows = (uintptr_t *)slab.rows;
    for (size_t i = 0; i < slab.count * LANES; i++)
        rows[i] += rows[i] >= limit ? shift : 0;
}

SPECIALISED misfits transpose_rows(struct slab slab, size_t offset, size_t end, lanes flip)
{
    misfits seen = {0};
    for (size_t i = 0; i < slab.count; i++) {
        lanes *to = slab.cells + i * SLAB_PITCH;
        const char *const *rows = slab.rows + i * LANES;
        ROLLED
        for (size_t at = offset; at < end; at += LOAD_BYTES, to += GATHERED * SIDE) {
            lanes cells[GATHERED * SIDE];
            load_transposed(rows, at, GATHERED, cells);
            UNROLL
            for (size_t k = 0; k < GATHERED * SIDE; k += 2)
                seen |= misfits_of(to[k] = packed_gains(cells[k], flip),
                                   to[k + 1] = packed_gains(cells[k + 1], flip));
        }
    }
    return seen;
}

/* Takes the bytes from `offset` up to `end` of each row, and returns whether the cells fitted. */
static __attribute__((noinline)) bool fill_slab(const struct slab *slab, size_t offset, size_t end,
                                                bool smallest)
{
    return cells_fit(!FLIPS_FOR_LARGEST && !smallest
                         ? transpose_rows(*slab, offset, end, lanes_of(0))
                         : transpose_rows(*slab, offset, end, flip_of(smallest)));
}

#endif
