#include "store.h"

#include "cells.h"
#include "io.h"
#include "resources.h"
#include "variant.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_MAPPING = 64 << 10, HUGE_PAGE = 2 << 20, WORTH_ASKING = 8 << 20, TILE = 64 };

bool fits_in_memory(size_t bytes)
{
    return bytes < WORTH_ASKING || bytes <= memory_available("");
}

static bool reserve(struct store_array *array, size_t bytes)
{
    if (array->bytes && bytes <= array->mapped)
        return true;
    size_t size = max_size(bytes, array->mapped + array->mapped / 4);
    size = size <= FIRST_MAPPING ? FIRST_MAPPING : round_up(size, HUGE_PAGE);
    if (!fits_in_memory(size - array->mapped))
        return false;
    void *mapping =
        array->bytes ? mremap(array->bytes, array->mapped, size, MREMAP_MAYMOVE)
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    if (size > HUGE_PAGE)
        madvise(mapping, size, MADV_HUGEPAGE); /* only a hint */
    array->bytes = mapping;
    array->mapped = size;
    return true;
}

static void release(struct store_array *array)
{
    if (array->bytes)
        munmap(array->bytes, array->mapped);
}

static lode_type narrowest(const struct problem *problem, int32_t least, int32_t most)
{
    lode_type type = LODE_U8;
    while (type < LODE_I32 && (!problem_takes(problem, type) || least < cell_lowest(type) ||
                               most > cell_highest(type)))
        type++;
    return type;
}

struct store store_empty(const struct problem *problem, int decimals)
{
    return (struct store){problem, .type = narrowest(problem, 0, 0), .decimals = decimals};
}

void store_free(struct store *store)
{
    release(&store->cells);
    release(&store->colours);
}

void put_cells(void *place, lode_type type, const int32_t *cells, size_t count)
{
    if (type == LODE_U8) {
        for (size_t i = 0; i < count; i++)
            ((uint8_t *)place)[i] = (uint8_t)cells[i];
    } else if (type == LODE_I16) {
        for (size_t i = 0; i < count; i++)
            ((int16_t *)place)[i] = (int16_t)cells[i];
    } else {
        memcpy(place, cells, count * sizeof *cells);
    }
}

static inline bool append(struct store_array *array, lode_type type, const int32_t *cells,
                          size_t count)
{
    if (!reserve(array, (array->count + count) * cell_bytes(type)))
        return false;
    put_cells(array->bytes + array->count * cell_bytes(type), type, cells, count);
    array->count += count;
    return true;
}

/* Multiplies the cells and fits their type to new bounds. From the back, since they may widen. */
static bool rewrite(struct store *store, int64_t factor, int32_t least, int32_t most)
{
    lode_type type = narrowest(store->problem, least, most);
    if (!reserve(&store->cells, store->cells.count * cell_bytes(type)))
        return false;
    size_t left = type != store->type || factor != 1 ? store->cells.count : 0;
    while (left > 0) {
        int32_t batch[STORE_BATCH];
        size_t count = min_size(left, STORE_BATCH);
        left -= count;
        for (size_t i = 0; i < count; i++)
            batch[i] = (int32_t)(cell_at(store->cells.bytes, store->type, left + i) * factor);
        put_cells(store->cells.bytes + left * cell_bytes(type), type, batch, count);
    }
    store->type = type;
    store->least = least;
    store->most = most;
    return true;
}

/* Both numbers are exact, so the quotient is the double nearest to the decimal. */
static double unscaled(const struct store *store, int32_t cell)
{
    return cell / (double)powers_of_ten[store->decimals];
}

bool store_use_floats(struct store *store, lode_type type)
{
    if (cell_is_float(store->type))
        return true;
    if (!reserve(&store->cells, store->cells.count * cell_bytes(type)))
        return false;
    /* From the back, since they widen. Bytes are copied, since the two types share their memory. */
    for (size_t i = store->cells.count; i-- > 0;) {
        union {
            float narrow;
            double wide;
        } cell;
        cell_set(&cell, type, 0, unscaled(store, cell_at(store->cells.bytes, store->type, i)));
        memcpy(store->cells.bytes + i * cell_bytes(type), &cell, cell_bytes(type));
    }
    store->type = type;
    return true;
}

bool store_append_floats(struct store *store, const double *values, size_t count)
{
    struct store_array *cells = &store->cells;
    const lode_type type = store->type;
    if (!reserve(cells, (cells->count + count) * cell_bytes(type)))
        return false;
    for (size_t i = 0; i < count; i++)
        cell_set(cells->bytes, type, cells->count + i, values[i]);
    cells->count += count;
    return true;
}

bool store_append_within(struct store *store, const int32_t *cells, size_t count, int32_t least,
                         int32_t most)
{
    if (cell_is_float(store->type)) {
        double values[STORE_BATCH];
        for (size_t i = 0; i < count; i++)
            values[i] = unscaled(store, cells[i]);
        return store_append_floats(store, values, count);
    }
    if ((least < store->least || most > store->most) && !rewrite(store, 1, least, most))
        return false;
    return append(&store->cells, store->type, cells, count);
}

bool store_append_colours(struct store *store, const int32_t *colours, size_t count)
{
    return append(&store->colours, LODE_U8, colours, count);
}

enum fault store_number(struct store *store, struct decimal number)
{
    int32_t cell = 0;
    if (number.exponent >= 0 && !decimal_to_cell(number, 0, &cell))
        return FAULT_TOO_LARGE;
    store->rounded |= number.rounded;
    if (-number.exponent > store->decimals) {
        int64_t factor = powers_of_ten[-number.exponent - store->decimals];
        int32_t least = 0;
        int32_t most = 0;
        if (__builtin_mul_overflow(store->least, factor, &least) ||
            __builtin_mul_overflow(store->most, factor, &most))
            return FAULT_NO_ROOM;
        store->decimals = -number.exponent;
        if (!rewrite(store, factor, least, most))
            return FAULT_NO_MEMORY;
    }
    if (!decimal_to_cell(number, store->decimals, &cell))
        return FAULT_NO_ROOM;
    return store_append(store, &cell, 1) ? FAULT_NONE : FAULT_NO_MEMORY;
}

/* The margin covers the error of a double, and a tie that rounds outward. */
static bool fits_scaled(double lowest, double highest, int decimals)
{
    double unit = (double)powers_of_ten[decimals];
    return lowest * unit > INT32_MIN - 0.499 && highest * unit < INT32_MAX + 0.499;
}

enum fault store_misfit(struct store *store, double value)
{
    store->needs_scale = true;
    store->lowest = value < store->lowest ? value : store->lowest;
    store->highest = value > store->highest ? value : store->highest;
    return fits_scaled(value, value, 0) ? FAULT_NONE : FAULT_TOO_LARGE;
}

struct scale_advice store_advice(const struct store *store)
{
    double unit = (double)powers_of_ten[store->decimals];
    double lowest = fmin(store->lowest, store->least / unit);
    double highest = fmax(store->highest, store->most / unit);
    int decimals = MAX_DECIMALS;
    while (decimals > 0 && !fits_scaled(lowest, highest, decimals))
        decimals--;
    return (struct scale_advice){store->needs_scale, (uint64_t)powers_of_ten[decimals]};
}

bool store_transpose(struct store *store, size_t cases, size_t rows, size_t cols)
{
    struct store_array from = store->cells;
    struct store_array to = {.count = from.count};
    lode_type type = store->type;
    if (!reserve(&to, to.count * cell_bytes(type)))
        return false;
    /* Going down a strip of TILE columns reads TILE streams, which stay in the cache. */
    for (size_t which = 0; which < cases; which++) {
        for (size_t left = 0; left < cols; left += TILE) {
            size_t width = min_size(cols - left, TILE);
            for (size_t row = 0; row < rows; row++) {
                size_t place = (which * rows + row) * cols + left;
                WITH_CONSTANT(bytes, cell_bytes(type), sizeof(double),
                              for (size_t i = 0; i < width; i++) memcpy(
                                  to.bytes + (place + i) * bytes,
                                  from.bytes + (((left + i) * rows + row) * cases + which) * bytes,
                                  bytes));
            }
        }
    }
    release(&from);
    store->cells = to;
    return true;
}

bool input_add_cases(struct input *input, size_t count, size_t rows, size_t cols)
{
    cols = input->problem->has_colours ? 1 : cols;
    for (size_t used = input->count; count > 0; count--, used++) {
        if ((used & (used - 1)) == 0) { /* the list is full at 0 and at each power of two */
            lode_grid *grids = realloc(input->grids, max_size(1, 2 * used) * sizeof *grids);
            if (!grids)
                return false;
            input->grids = grids;
        }
        input->grids[input->count++] = (lode_grid){.rows = rows, .cols = cols, .stride = cols};
    }
    return true;
}

void input_place_cells(struct input *input, const uint8_t *cells, lode_type type)
{
    for (lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        grid->cells = cells;
        grid->type = type;
        cells += grid->rows * grid->cols * cell_bytes(type);
    }
}

bool store_finish(struct store *store, uint64_t scale, struct input *input)
{
    if (input->problem->has_colours) { /* they go after the cells, as an input has one mapping */
        size_t used = store->cells.count * cell_bytes(store->type);
        input->colours = calloc(input->count, sizeof *input->colours);
        if (!input->colours || !reserve(&store->cells, used + store->colours.count))
            return false;
        if (store->colours.count > 0)
            memcpy(store->cells.bytes + used, store->colours.bytes, store->colours.count);
        for (size_t i = 0; i < input->count; used += input->grids[i++].rows)
            input->colours[i] = store->cells.bytes + used;
    }
    input_place_cells(input, store->cells.bytes, store->type);
    input->decimals = cell_is_float(store->type) ? 0 : store->decimals;
    input->rounded_to = store->rounded ? scale : 0;
    input->mapping = store->cells.bytes;
    input->mapping_bytes = store->cells.mapped;
    store->cells = (struct store_array){0};
    return true;
}

size_t row_limit(const struct problem *problem)
{
    const size_t *most = problem->most_rows;
    return max_size(most[LODE_U8], max_size(most[LODE_I16], most[LODE_I32]));
}
