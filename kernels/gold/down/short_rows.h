/*
 * How a short line, in short_line.h or bytes.c, goes down its rows: in up to three ranges, each a
 * loop without branches.
 *
 *     | prefetching its own rows | prefetching the next grid | the same, but reading from a copy |
 *
 * Without a next grid nothing is asked for, since a prefetch past the end could cost a page walk.
 * The copy is of the last rows, out of which whole vectors would jut.
 */
#ifndef KERNELS_GOLD_DOWN_SHORT_ROWS_H
#define KERNELS_GOLD_DOWN_SHORT_ROWS_H

#include "cells.h"
#include "simd/lanes.h"

/* For loads of `bytes` from any of the first `readable`. `copy` has room for twice `bytes`. */
struct short_rows {
    const char *first;
    size_t readable;
    size_t bytes;
    size_t ahead; /* more than `bytes` */
    const void *next;
    char *copy;
};

/* Until the offset `end`, a row is loaded at `cells` plus its offset, and so for `prefetched`. */
struct row_range {
    size_t end;
    const void *cells;
    const void *prefetched;
};

SPECIALISED struct row_range range_from(struct short_rows rows, size_t offset)
{
    if (offset + rows.ahead < rows.readable)
        return (struct row_range){rows.readable - rows.ahead, rows.first, rows.first + rows.ahead};
    const void *onward = rows.next ? bytes_on(rows.next, rows.ahead - rows.readable) : rows.first;
    if (offset + rows.bytes <= rows.readable)
        return (struct row_range){rows.readable - rows.bytes + 1, rows.first, onward};
    const size_t jutting = rows.readable - min_size(rows.readable, rows.bytes);
    if (rows.readable >= rows.bytes) /* a constant length is quicker */
        memcpy(rows.copy, rows.first + jutting, rows.bytes);
    else
        memcpy(rows.copy, rows.first, rows.readable);
    return (struct row_range){SIZE_MAX, bytes_on(rows.copy, -jutting), onward};
}

#endif
