/* The cells of one step, side by side, for plain C. Swept right, they are first copied. */
#ifndef KERNELS_GOLD_PLAIN_STRIP_H
#define KERNELS_GOLD_PLAIN_STRIP_H

#include "gold/gold.h"
#include "variant.h"

enum { STRIP_BYTES = CACHE_LINE, STRIP_ROWS = 8 };

/* An odd number of cache lines, so that rows of this length do not share cache sets. */
static inline size_t pitch_bytes(size_t bytes)
{
    return (divide_up(bytes, CACHE_LINE) | 1) * CACHE_LINE;
}

/* Copies `steps` columns, from `first` on, into rows of `pitch` cells. */
SPECIALISED void copy_strip(lode_grid grid, lode_type type, size_t first, size_t steps,
                            void *restrict strip, size_t pitch)
{
    for (size_t top = 0; top < grid.rows; top += STRIP_ROWS) {
        const size_t bottom = min_size(top + STRIP_ROWS, grid.rows);
        for (size_t step = 0; step < steps; step++) {
            for (size_t row = top; row < bottom; row++)
                memcpy((char *)strip + (step * pitch + row) * cell_bytes(type),
                       (const char *)grid.cells +
                           (row * grid.stride + first + step) * cell_bytes(type),
                       cell_bytes(type));
        }
    }
}

/* The steps must be asked for in order, from 0. */
SPECIALISED const void *cells_of_step(const struct mine *mine, lode_type type, size_t step,
                                      char *strip)
{
    if (mine->down)
        return (const char *)mine->grid.cells + step * mine->grid.stride * cell_bytes(type);
    const size_t steps = STRIP_BYTES / cell_bytes(type);
    const size_t pitch = pitch_bytes(mine->grid.rows * cell_bytes(type));
    if (step % steps == 0)
        copy_strip(mine->grid, type, step, min_size(steps, mine->grid.cols - step), strip,
                   pitch / cell_bytes(type));
    return strip + step % steps * pitch;
}

#endif
