/*
 * Converting part of a .npy array of any type to cells.
 *
 * The elements are read in the order in which the file holds them, in runs as long as the slab
 * allows. In Fortran order that gives the slab with its axes reversed, which is then transposed.
 */
#include "npy.h"

#include "cells.h"
#include "floats.h"
#include "mapped_file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_BYTES = 64 << 10 };

struct conversion {
    const struct npy_file *file;
    uint64_t scale;
    bool tries_decimals;
    struct store store;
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

/* A loop for each type of element, so that the type is not asked again for each one. */
#define WIDEN(letter, type, expression)                                                            \
    if (header->kind == (letter) && header->bytes == sizeof(type)) {                               \
        for (size_t i = 0; i < count; i++) {                                                       \
            type element;                                                                          \
            memcpy(&element, bytes + i * sizeof element, sizeof element);                          \
            values[i] = (double)(expression);                                                      \
        }                                                                                          \
        return;                                                                                    \
    }

/* A double is exact for every element that can become a cell, and keeps the others out of range. */
static void widen(const struct npy_header *header, const uint8_t *bytes, size_t count,
                  double *values)
{
    WIDEN('b', uint8_t, element != 0);
    WIDEN('u', uint8_t, element);
    WIDEN('u', uint16_t, element);
    WIDEN('u', uint32_t, element);
    WIDEN('u', uint64_t, element);
    WIDEN('i', int8_t, element);
    WIDEN('i', int16_t, element);
    WIDEN('i', int32_t, element);
    WIDEN('i', int64_t, element);
    WIDEN('f', uint16_t, from_half(element));
    WIDEN('f', float, element);
    WIDEN('f', double, element);
    WIDEN('f', long double, element);
    abort(); /* npy_read_header() takes no other type */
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

/* Stores `count` cells or colours that lie `step` apart, both in `values` and from `place` in the
 * file. */
static bool keep(struct conversion *work, bool colours, const double *values, size_t count,
                 size_t step, size_t place)
{
    struct store *store = &work->store;
    bool bytes_only = colours || work->file->problem->has_stars;
    double least = bytes_only ? 0 : INT32_MIN;
    double most = bytes_only ? UINT8_MAX : INT32_MAX;

    int32_t cells[STORE_BATCH];
    size_t whole = 0;
    for (; whole < count && (colours || store->decimals == 0); whole++) {
        if (!is_whole_within(values[whole * step], least, most))
            break;
        cells[whole] = (int32_t)values[whole * step];
    }
    if (whole > 0 && !(colours ? store_append_colours : store_append)(store, cells, whole))
        return refuse(work, place, values[0], FAULT_NO_MEMORY);

    for (size_t i = whole; i < count; i++) {
        double value = values[i * step];
        if (bytes_only)
            return refuse(work, place + i * step, value,
                          colours ? FAULT_NOT_A_COLOUR : FAULT_NOT_A_SQUARE);
        struct decimal number;
        enum fault fault =
            decimal_from_float(value, work->file->header.bytes, work->scale, &number);
        if (!fault && !store->needs_scale)
            fault = store_number(store, number);
        if (work->tries_decimals && wants_float(fault)) {
            store->needs_scale = true;
            return refuse(work, place + i * step, value, fault);
        }
        if (wants_scale(fault) && !store->needs_scale)
            refuse(work, place + i * step, value, fault); /* the message waits for the end */
        if (wants_scale(fault) || (!fault && store->needs_scale))
            fault = store_misfit(store, value);
        if (fault)
            return refuse(work, place + i * step, value, fault);
    }
    return true;
}

static bool keep_floats(struct conversion *work, const uint8_t *bytes, const double *values,
                        size_t count, size_t place)
{
    for (size_t i = 0; work->file->header.bytes > sizeof(double) && i < count; i++) {
        long double element;
        memcpy(&element, bytes + i * sizeof element, sizeof element);
        if (isinf(values[i]) && !isinf(element))
            return refuse(work, place + i, values[i], FAULT_PAST_DOUBLES);
    }
    return store_append_floats(&work->store, values, count) ||
           refuse(work, place, *values, FAULT_NO_MEMORY);
}

/* In C order a batch holds whole fish, and in Fortran order only colours or only values. */
static bool convert(struct conversion *work, const uint8_t *bytes, size_t count, size_t place)
{
    const struct npy_header *header = &work->file->header;
    const bool keeps_floats = cell_is_float(work->store.type);
    if (!keeps_floats && header->kind == 'f' && (header->bytes == 4 || header->bytes == 8) &&
        problem_is_plain_grid(work->file->problem) &&
        store_floats(&work->store, (struct floats){bytes, header->bytes, count}, work->scale))
        return true;
    double values[STORE_BATCH];
    widen(header, bytes, count, values);
    if (keeps_floats)
        return keep_floats(work, bytes, values, count, place);
    bool pairs = work->file->problem->has_colours;
    if (!pairs || header->fortran)
        return keep(work, pairs && place < header->rows, values, count, 1, place);
    return keep(work, true, values, count / 2, 2, place) &&
           keep(work, false, values + 1, count / 2, 2, place + 1);
}

static bool read_exactly(const struct conversion *work, uint8_t *bytes, size_t size, size_t offset)
{
    for (size_t done = 0; done < size;) {
        ssize_t got =
            pread(work->file->descriptor, bytes + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return FAIL(work->error, "%s: data: %s", work->file->name,
                        got < 0 ? strerror(errno)
                                : "the file was truncated while it was being read");
        done += (size_t)got;
    }
    return true;
}

/* Converts `count` elements that lie together in the file. */
static bool read_run(struct conversion *work, size_t place, size_t count)
{
    const struct npy_header *header = &work->file->header;
    _Alignas(64) uint8_t bytes[READ_BYTES];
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

static bool refuse_for_memory(const struct conversion *work, size_t cells)
{
    return FAIL(work->error, "%s: shape: not enough memory for %zu cells", work->file->name, cells);
}

bool npy_read_slab(const struct npy_file *file, struct npy_slab slab, uint64_t scale,
                   struct input *input, struct scale_advice *advice, struct error *error)
{
    *input = (struct input){.problem = file->problem};
    if (file->problem->has_colours)
        slab = (struct npy_slab){0, 1, slab.top, 0, slab.rows, 2, .decimals = slab.decimals};
    struct conversion work = {file, scale, slab.floats == TRIES_DECIMALS,
                              store_empty(file->problem, slab.decimals), error};
    size_t cells = slab.count * slab.rows * slab.cols;
    *advice = store_advice(&work.store);
    if (!fits_in_memory(cells) || (slab.floats == KEEPS_FLOATS &&
                                   !store_use_floats(&work.store, npy_float_type(&file->header))))
        return refuse_for_memory(&work, cells);

    bool reversed = file->header.fortran && !file->problem->has_colours;
    bool good = read_runs(&work, &slab) &&
                file_is_unchanged(file->name, file->descriptor, &file->status, error);
    if (good || work.tries_decimals)
        *advice = store_advice(&work.store);
    good = good && !advice->needed;
    if (good && ((reversed && !store_transpose(&work.store, slab.count, slab.rows, slab.cols)) ||
                 !input_add_cases(input, slab.count, slab.rows, slab.cols) ||
                 !store_finish(&work.store, scale, input)))
        good = refuse_for_memory(&work, cells);
    store_free(&work.store);
    if (!good)
        input_free(input);
    return good;
}
