/* The innermost loops of the roofs, for each instruction set. */
#ifndef MEASURE_PROBES_H
#define MEASURE_PROBES_H

#include <stddef.h>
#include <stdint.h>

enum { LINE_BYTES = 64, LANE_WIDTHS = 4 };

enum prefetch { PREFETCH_NONE, PREFETCH_NEAR, PREFETCH_FAR, PREFETCH_KINDS };

/* 1, 4 or 8 stretches of `length` bytes, each `gap` bytes after the one before. */
struct streams {
    const uint8_t *start;
    size_t length;
    size_t gap;
    int count;
    enum prefetch prefetch;
};

struct probes {
    /* Loads every byte, a cache line from each stream in turn. The result is the OR of them all. */
    uint8_t (*read)(const struct streams *streams);

    /* Adds and takes maxima in registers, with lanes of 8 << index bits. Counts lane operations. */
    uint64_t (*compute[LANE_WIDTHS])(uint64_t rounds);
};

#endif
