#include "store.h"

#include "cells.h"
#include "io.h"
#include "resources.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_MAPPING = 64 << 10, HUGE_PAGE = 2 << 20, WORTH_ASKING = 8 << 20 };

bool fits_in_memory(size_t bytes)
{
    return bytes < WORTH_ASKING || bytes <= memory_available("");
}

static bool reserve(struct store *store, size_t bytes)
{
    if (store->bytes && bytes <= store->mapped)
        return true;
    size_t size = max_size(bytes, store->mapped + store->mapped / 4);
    size = size <= FIRST_MAPPING ? FIRST_MAPPING : round_up(size, HUGE_PAGE);
    if (!fits_in_memory(size - store->mapped))
        return false;
    void *mapping =
        store->bytes ? mremap(store->bytes, store->mapped, size, MREMAP_MAYMOVE)
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    if (size > HUGE_PAGE)
        madvise(mapping, size, MADV_HUGEPAGE); /* only a hint */
    store->bytes = mapping;
    store->mapped = size;
    return true;
}

/* Makes room for more bytes after the cells, and returns where they go; NULL when out of memory. */
static uint8_t *store_room(struct store *store, size_t bytes)
{
    size_t used = store->count * cell_bytes(store->type);
    return reserve(store, used + bytes) ? store->bytes + used : NULL;
}

static lode_type narrowest(const struct store *store, int32_t least, int32_t most)
{
    if (least >= 0 && most <= UINT8_MAX)
        return LODE_U8;
    return least >= INT16_MIN && most <= INT16_MAX && !store->without_i16 ? LODE_I16 : LODE_I32;
}

static void put_cells(void *place, lode_type type, const int32_t *cells, size_t count)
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

/* Multiplies the cells and fits their type to new bounds. From the back, since they may widen. */
static bool rewrite(struct store *store, int32_t factor, int32_t least, int32_t most)
{
    lode_type type = narrowest(store, least, most);
    if (!reserve(store, store->count * cell_bytes(type)))
        return false;
    size_t left = type != store->type || factor != 1 ? store->count : 0;
    while (left > 0) {
        int32_t batch[STORE_BATCH];
        size_t count = min_size(left, STORE_BATCH);
        left -= count;
        for (size_t i = 0; i < count; i++)
            batch[i] = cell_at(store->bytes, store->type, left + i) * factor;
        put_cells(store->bytes + left * cell_bytes(type), type, batch, count);
    }
    store->type = type;
    store->least = least;
    store->most = most;
    return true;
}

bool store_append(struct store *store, const int32_t *cells, size_t count)
{
    int32_t least = store->least;
    int32_t most = store->most;
    for (size_t i = 0; i < count; i++) {
        least = cells[i] < least ? cells[i] : least;
        most = cells[i] > most ? cells[i] : most;
    }
    if ((least < store->least || most > store->most) && !rewrite(store, 1, least, most))
        return false;
    uint8_t *place = store_room(store, count * cell_bytes(store->type));
    if (!place)
        return false;
    put_cells(place, store->type, cells, count);
    store->count += count;
    return true;
}

/* Rewrites the cells with at least that many decimals. */
static enum fault store_rescale(struct store *store, int decimals)
{
    if (decimals <= store->decimals)
        return FAULT_NONE;
    int32_t factor = (int32_t)powers_of_ten[decimals - store->decimals];
    int32_t least = 0;
    int32_t most = 0;
    if (__builtin_mul_overflow(store->least, factor, &least) ||
        __builtin_mul_overflow(store->most, factor, &most))
        return FAULT_NO_ROOM;
    store->decimals = decimals;
    return rewrite(store, factor, least, most) ? FAULT_NONE : FAULT_NO_MEMORY;
}

enum fault store_number(struct store *store, struct decimal number)
{
    int32_t cell = 0;
    if (number.exponent >= 0 && !decimal_to_cell(number, 0, &cell))
        return FAULT_TOO_LARGE;
    enum fault fault = store_rescale(store, -number.exponent);
    if (fault)
        return fault;
    if (!decimal_to_cell(number, store->decimals, &cell))
        return FAULT_NO_ROOM;
    return store_append(store, &cell, 1) ? FAULT_NONE : FAULT_NO_MEMORY;
}

void store_free(struct store *store)
{
    if (store->bytes)
        munmap(store->bytes, store->mapped);
    *store = (struct store){0};
}

bool input_add_case(struct input *input, size_t rows, size_t cols)
{
    size_t count = input->count;
    if ((count & (count - 1)) == 0) { /* the list is full at 0 and at each power of two */
        lode_grid *grids = realloc(input->grids, max_size(1, 2 * count) * sizeof *grids);
        if (!grids)
            return false;
        input->grids = grids;
    }
    cols = input->problem->has_colours ? 1 : cols;
    input->grids[input->count++] = (lode_grid){.rows = rows, .cols = cols, .stride = cols};
    return true;
}

void store_finish_grids(struct store *store, struct input *input)
{
    const uint8_t *next = store->bytes;
    for (size_t i = 0; i < input->count; i++) {
        lode_grid *grid = &input->grids[i];
        grid->cells = next;
        grid->type = store->type;
        next += grid->rows * grid->cols * cell_bytes(store->type);
    }
    input->decimals = store->decimals;
    input->mapping = store->bytes;
    input->mapping_bytes = store->mapped;
    *store = (struct store){0};
}

bool store_finish_fish(struct store *values, struct store *colours, struct input *input)
{
    uint8_t *place = store_room(values, colours->count);
    input->colours = calloc(input->count, sizeof *input->colours);
    if (!place || !input->colours)
        return false;
    if (colours->count > 0)
        memcpy(place, colours->bytes, colours->count);
    for (size_t i = 0; i < input->count; place += input->grids[i++].rows)
        input->colours[i] = place;
    store_free(colours);
    store_finish_grids(values, input);
    return true;
}
