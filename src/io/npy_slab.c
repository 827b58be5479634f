/*
 * Converting part of a .npy array of any type to cells.
 *
 * The elements are read in the order in which the file holds them, in runs as long as the slab
 * allows. In Fortran order that gives the slab with its axes reversed, which is then transposed.
 */
#include "npy.h"

#include "cells.h"
#include "store.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10, TILE = 64 };

struct conversion {
    const struct npy_file *file;
    uint64_t scale;
    struct store values;
    struct store colours; /* Fishing only */
    struct error *error;
};

static double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent ? ldexp(fraction + 1024, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

#define WIDEN(type, expression)                                                                    \
    for (size_t i = 0; i < count; i++) {                                                           \
        type element;                                                                              \
        memcpy(&element, bytes + i * sizeof element, sizeof element);                              \
        values[i] = (double)(expression);                                                          \
    }                                                                                              \
    return

/* A double holds every element that can become a cell exactly, and keeps the others out of range.
 */
static void widen(const struct npy_header *header, const uint8_t *bytes, size_t count,
                  double *values)
{
    switch (header->kind << 8 | (int)header->bytes) {
    case 'b' << 8 | 1:
        WIDEN(uint8_t, element != 0);
    case 'u' << 8 | 1:
        WIDEN(uint8_t, element);
    case 'u' << 8 | 2:
        WIDEN(uint16_t, element);
    case 'u' << 8 | 4:
        WIDEN(uint32_t, element);
    case 'u' << 8 | 8:
        WIDEN(uint64_t, element);
    case 'i' << 8 | 1:
        WIDEN(int8_t, element);
    case 'i' << 8 | 2:
        WIDEN(int16_t, element);
    case 'i' << 8 | 4:
        WIDEN(int32_t, element);
    case 'i' << 8 | 8:
        WIDEN(int64_t, element);
    case 'f' << 8 | 2:
        WIDEN(uint16_t, from_half(element));
    case 'f' << 8 | 4:
        WIDEN(float, element);
    case 'f' << 8 | 8:
        WIDEN(double, element);
    default:
        WIDEN(long double, element);
    }
}

static void swap_bytes(uint8_t *bytes, size_t count, size_t size)
{
    for (uint8_t *element = bytes; element < bytes + count * size; element += size) {
        for (size_t i = 0; i < size / 2; i++) {
            uint8_t byte = element[i];
            element[i] = element[size - 1 - i];
            element[size - 1 - i] = byte;
        }
    }
}

/* Names the element at a place in the file as NumPy would index it. */
static bool refuse(const struct conversion *work, size_t place, double value, enum fault fault)
{
    const struct npy_header *header = &work->file->header;
    size_t which = header->fortran ? place % header->count : place / header->cols / header->rows;
    size_t row = place / (header->fortran ? header->count : header->cols) % header->rows;
    size_t col = header->fortran ? place / header->count / header->rows : place % header->cols;
    char batch[32] = "";
    if (header->dimensions == 3)
        snprintf(batch, sizeof batch, "%zu, ", which);
    return FAIL(work->error, "%s: element [%s%zu, %zu]: %.17g %s", work->file->name, batch, row,
                col, value, fault_text(fault));
}

static bool is_whole_within(double value, double least, double most)
{
    return value >= least && value <= most && value == (int32_t)value;
}

/* Stores `count` values that lie `step` apart, both in `values` and from `place` in the file. */
static bool keep(struct conversion *work, struct store *store, const double *values, size_t count,
                 size_t step, size_t place)
{
    bool colours = store == &work->colours;
    bool bytes_only = colours || work->file->problem->has_stars;
    double least = bytes_only ? 0 : INT32_MIN;
    double most = bytes_only ? UINT8_MAX : INT32_MAX;

    int32_t cells[STORE_BATCH];
    size_t whole = 0;
    for (; whole < count && store->decimals == 0; whole++) {
        if (!is_whole_within(values[whole * step], least, most))
            break;
        cells[whole] = (int32_t)values[whole * step];
    }
    if (whole > 0 && !store_append(store, cells, whole))
        return refuse(work, place, values[0], FAULT_NO_MEMORY);

    for (size_t i = whole; i < count; i++) {
        double value = values[i * step];
        if (bytes_only)
            return refuse(work, place + i * step, value,
                          colours ? FAULT_NOT_A_COLOUR : FAULT_NOT_A_SQUARE);
        struct decimal number;
        enum fault fault =
            decimal_from_float(value, work->file->header.bytes, work->scale, &number);
        if (!fault)
            fault = store_number(store, number);
        if (fault)
            return refuse(work, place + i * step, value, fault);
    }
    return true;
}

/* In C order a batch holds whole fish, and in Fortran order only colours or only values. */
static bool convert(struct conversion *work, const uint8_t *bytes, size_t count, size_t place)
{
    const struct npy_header *header = &work->file->header;
    double values[STORE_BATCH];
    widen(header, bytes, count, values);
    if (!work->file->problem->has_colours)
        return keep(work, &work->values, values, count, 1, place);
    if (header->fortran)
        return keep(work, place < header->rows ? &work->colours : &work->values, values, count, 1,
                    place);
    return keep(work, &work->colours, values, count / 2, 2, place) &&
           keep(work, &work->values, values + 1, count / 2, 2, place + 1);
}

static bool read_exactly(const struct conversion *work, uint8_t *bytes, size_t size, size_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(work->file->descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return FAIL(work->error, "%s: data: %s", work->file->name,
                        got < 0 ? strerror(errno) : "the file was truncated while being read");
        done += (size_t)got;
    }
    return true;
}

/* Converts `count` elements that lie together in the file. */
static bool read_run(struct conversion *work, size_t place, size_t count)
{
    const struct npy_header *header = &work->file->header;
    uint8_t bytes[READ_BYTES];
    for (size_t end = place + count; place < end;) {
        size_t part = min_size(end - place, READ_BYTES / header->bytes);
        if (!read_exactly(work, bytes, part * header->bytes,
                          header->data_offset + place * header->bytes))
            return false;
        if (header->swapped)
            swap_bytes(bytes, part, header->bytes);
        for (size_t i = 0; i < part; i += STORE_BATCH) {
            if (!convert(work, bytes + i * header->bytes, min_size(part - i, STORE_BATCH),
                         place + i))
                return false;
        }
        place += part;
    }
    return true;
}

struct axis {
    size_t extent, start, size;
};

static bool read_runs(struct conversion *work, const struct npy_slab *slab)
{
    const struct npy_header *header = &work->file->header;
    struct axis cases = {header->count, slab->first, slab->count};
    struct axis rows = {header->rows, slab->top, slab->rows};
    struct axis cols = {header->cols, slab->left, slab->cols};
    struct axis outer = header->fortran ? cols : cases;
    struct axis inner = header->fortran ? cases : cols;

    bool joined = inner.size == inner.extent; /* so neighbouring lines lie together */
    size_t lines = joined ? rows.size : 1;
    for (size_t i = outer.start; i < outer.start + outer.size; i++) {
        for (size_t row = rows.start; row < rows.start + rows.size; row += lines) {
            size_t place = (i * rows.extent + row) * inner.extent + inner.start;
            if (!read_run(work, place, lines * inner.size))
                return false;
        }
    }
    return true;
}

/* Copies one tile of a case out of cells that are indexed [col][row][case]. */
static void transpose_tile(const struct store *from, const struct input *to, size_t which,
                           size_t top, size_t left)
{
    const lode_grid *grid = &to->grids[which];
    void *cells = (void *)grid->cells;
    for (size_t row = top; row < min_size(top + TILE, grid->rows); row++) {
        for (size_t col = left; col < min_size(left + TILE, grid->cols); col++) {
            int32_t cell =
                cell_at(from->bytes, from->type, (col * grid->rows + row) * to->count + which);
            size_t place = row * grid->cols + col;
            if (grid->type == LODE_U8)
                ((uint8_t *)cells)[place] = (uint8_t)cell;
            else if (grid->type == LODE_I16)
                ((int16_t *)cells)[place] = (int16_t)cell;
            else
                ((int32_t *)cells)[place] = cell;
        }
    }
}

static bool transpose(struct conversion *work, const struct npy_slab *slab, struct input *input)
{
    const struct store *from = &work->values;
    if (!fits_in_memory(from->mapped))
        return false;
    if (!input_allocate(input, input->problem, from->type, slab->rows, slab->cols, slab->count,
                        work->error))
        return false;
    input->decimals = from->decimals;
    for (size_t which = 0; which < slab->count; which++) {
        for (size_t top = 0; top < slab->rows; top += TILE) {
            for (size_t left = 0; left < slab->cols; left += TILE)
                transpose_tile(from, input, which, top, left);
        }
    }
    return true;
}

/* False when out of memory. */
static bool finish(struct conversion *work, const struct npy_slab *slab, struct input *input)
{
    if (!input->problem->has_colours && work->file->header.fortran)
        return transpose(work, slab, input);
    for (size_t i = 0; i < slab->count; i++) {
        if (!input_add_case(input, slab->rows, slab->cols))
            return false;
    }
    if (input->problem->has_colours)
        return store_finish_fish(&work->values, &work->colours, input);
    store_finish_grids(&work->values, input);
    return true;
}

bool npy_read_slab(const struct npy_file *file, struct npy_slab slab,
                   const struct read_options *options, struct input *input, struct error *error)
{
    *input = (struct input){.problem = file->problem};
    bool fishing = file->problem->has_colours;
    if (fishing)
        slab = (struct npy_slab){0, 1, slab.top, 0, slab.rows, 2, slab.decimals};
    size_t cells = slab.count * slab.rows * slab.cols;
    if (!fits_in_memory(cells))
        return FAIL(error, "%s: shape: not enough memory for %zu cells", file->name, cells);

    struct conversion work = {
        .file = file,
        .scale = options->scale,
        .values = {.decimals = slab.decimals, .without_i16 = fishing},
        .error = error,
    };
    bool good = read_runs(&work, &slab) &&
                (finish(&work, &slab, input) ||
                 FAIL(error, "%s: shape: not enough memory for %zu cells", file->name, cells));
    store_free(&work.values);
    store_free(&work.colours);
    if (!good)
        input_free(input);
    return good;
}
