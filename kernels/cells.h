/* Reading cells of any type, and the little arithmetic on sizes that every layer needs. */
#ifndef KERNELS_CELLS_H
#define KERNELS_CELLS_H

#include "inputs.h"

#include <stdbool.h>

/* The most `games`: grids that a kernel solves side by side, one in each lane. */
enum { MOST_GAMES = 32 };

/*
 * The cell types, in order. A row has its lode_type, C type, name and NumPy kind, and then the
 * range of its whole numbers. Floats have that of int32_t, from which seeded patterns are drawn.
 */
#define FOR_EACH_CELL_TYPE(ROW)                                                                    \
    ROW(LODE_U8, uint8_t, "u8", 'u', 0, UINT8_MAX)                                                 \
    ROW(LODE_I16, int16_t, "i16", 'i', INT16_MIN, INT16_MAX)                                       \
    ROW(LODE_I32, int32_t, "i32", 'i', INT32_MIN, INT32_MAX)                                       \
    ROW(LODE_F32, float, "f32", 'f', INT32_MIN, INT32_MAX)                                         \
    ROW(LODE_F64, double, "f64", 'f', INT32_MIN, INT32_MAX)

#define CELL_TYPE_ROW(type, c_type, name, kind, lowest, highest)                                   \
    {sizeof(c_type), kind, lowest, highest},
static const struct {
    uint8_t bytes;
    char kind;
    int32_t lowest, highest;
} cell_types[] = {FOR_EACH_CELL_TYPE(CELL_TYPE_ROW)};

enum { TYPE_COUNT = sizeof cell_types / sizeof *cell_types };

static inline size_t cell_bytes(lode_type type)
{
    return cell_types[type].bytes;
}

/* How many cells there are in some bytes, without a division. */
static inline size_t cells_in(size_t bytes, lode_type type)
{
    return bytes >> __builtin_ctz(cell_types[type].bytes);
}

static inline bool cell_is_float(lode_type type)
{
    return cell_types[type].kind == 'f';
}

static inline int32_t cell_lowest(lode_type type)
{
    return cell_types[type].lowest;
}

static inline int32_t cell_highest(lode_type type)
{
    return cell_types[type].highest;
}

/* A double holds any cell exactly. */
static inline double cell_value(const void *cells, lode_type type, size_t index)
{
#define CELL_VALUE_CASE(row_type, c_type, ...)                                                     \
    case row_type:                                                                                 \
        return ((const c_type *)cells)[index];
    switch (type) {
        FOR_EACH_CELL_TYPE(CELL_VALUE_CASE)
    }
    return 0;
}

/* The value is within the type's range. */
static inline void cell_set(void *cells, lode_type type, size_t index, double value)
{
#define CELL_SET_CASE(row_type, c_type, ...)                                                       \
    case row_type:                                                                                 \
        ((c_type *)cells)[index] = (c_type)value;                                                  \
        break;
    switch (type) {
        FOR_EACH_CELL_TYPE(CELL_SET_CASE)
    }
}

static inline double grid_value(const lode_grid *grid, size_t row, size_t col)
{
    return cell_value(grid->cells, grid->type, row * grid->stride + col);
}

/* These two are for whole numbers only. */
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
