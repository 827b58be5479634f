/*
 * How a short line, in short_line.h or bytes.c, goes down its rows: in up to three legs, each a
 * loop without branches.
 *
 *     | prefetching its own rows | prefetching the next grid | the same, but reading from a copy |
 *
 * Without a next grid nothing is asked for, since a prefetch past the end could cost a page walk.
 * The copy is of the last rows, out of which whole vectors would jut.
 */
#ifndef KERNELS_GOLD_LEG_H
#define KERNELS_GOLD_LEG_H

#include "cells.h"
#include "simd/lanes.h"

/* For loads of `bytes` from any of the first `readable`. `copy` has room for twice `bytes`. */
struct route {
    const char *first;
    size_t readable;
    size_t bytes;
    size_t ahead; /* more than `bytes` */
    const void *next;
    char *copy;
};

/* Until the offset `end`, a row is loaded at `cells` plus its offset, and so for `prefetched`. */
struct leg {
    size_t end;
    const void *cells;
    const void *prefetched;
};

SPECIALISED struct leg leg_from(struct route route, size_t offset)
{
    if (offset + route.ahead < route.readable)
        return (struct leg){route.readable - route.ahead, route.first, route.first + route.ahead};
    const void *onward =
        route.next ? bytes_on(route.next, route.ahead - route.readable) : route.first;
    if (offset + route.bytes <= route.readable)
        return (struct leg){route.readable - route.bytes + 1, route.first, onward};
    const size_t jutting = route.readable - min_size(route.readable, route.bytes);
    if (route.readable >= route.bytes) /* a constant length is quicker */
        memcpy(route.copy, route.first + jutting, route.bytes);
    else
        memcpy(route.copy, route.first, route.readable);
    return (struct leg){SIZE_MAX, bytes_on(route.copy, -jutting), onward};
}

#endif
