/* Reading cells of any type, and the little arithmetic on sizes that every layer needs. */
#ifndef KERNELS_CELLS_H
#define KERNELS_CELLS_H

#include "inputs.h"

/* The most grids that a kernel plays side by side, one in each lane. */
enum { MOST_GAMES = 32 };

static inline size_t cell_bytes(lode_type type)
{
    return (size_t)1 << type;
}

static inline int32_t cell_lowest(lode_type type)
{
    return type == LODE_U8 ? 0 : type == LODE_I16 ? INT16_MIN : INT32_MIN;
}

static inline int32_t cell_highest(lode_type type)
{
    return type == LODE_U8 ? UINT8_MAX : type == LODE_I16 ? INT16_MAX : INT32_MAX;
}

static inline int32_t cell_at(const void *cells, lode_type type, size_t index)
{
    if (type == LODE_U8)
        return ((const uint8_t *)cells)[index];
    return type == LODE_I16 ? ((const int16_t *)cells)[index] : ((const int32_t *)cells)[index];
}

static inline int32_t grid_at(const lode_grid *grid, size_t row, size_t col)
{
    return cell_at(grid->cells, grid->type, row * grid->stride + col);
}

/* The rows x cols part of a grid that starts at (top, left). */
static inline lode_grid grid_part(const lode_grid *grid, size_t top, size_t left, size_t rows,
                                  size_t cols)
{
    size_t offset = (top * grid->stride + left) * cell_bytes(grid->type);
    return (lode_grid){(const char *)grid->cells + offset, grid->type, rows, cols, grid->stride};
}

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline int64_t min_i64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_i64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline size_t divide_up(size_t size, size_t unit)
{
    return (size + unit - 1) / unit;
}

static inline size_t round_up(size_t size, size_t unit)
{
    return divide_up(size, unit) * unit;
}

/* Where part `index` starts when `size` items are cut into `parts` nearly equal parts. */
static inline size_t share_start(size_t size, size_t parts, size_t index)
{
    return size / parts * index + min_size(index, size % parts);
}

#endif
