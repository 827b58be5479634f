/* What the frozen kernels do to whole lines. The C library's versions differ between systems. */
#ifndef KERNELS_FROZEN_LINES_H
#define KERNELS_FROZEN_LINES_H

#include "frozen.h"
#include "simd/lanes.h"

/* The lanes on each side of a line, and those that one turn of a loop covers. */
enum { MARGIN = CACHE_LINE / sizeof(lane), UNROLLED = 4, STRIDE = UNROLLED * LANES };

/* OPAQUE keeps a compiler from calling memset(), and from choosing how to form addresses. */
static inline void fill_lanes(lane *line, size_t count, lane value)
{
    const lane *const end = line + count;
    ROLLED
    for (; line + STRIDE <= end; line += STRIDE) {
        OPAQUE(line);
        UNROLL
        for (size_t i = 0; i < STRIDE; i += LANES)
            lanes_store(line + i, lanes_of(value));
    }
    ROLLED
    for (; line < end; line += LANES) {
        OPAQUE(line);
        lanes_store(line, lanes_of(value));
    }
}

/* `bytes` is a multiple of two cache lines. */
static inline bool are_same(const char *answer, const char *expected, size_t bytes)
{
    lanes first = lanes_of(0), second = lanes_of(0);
    ROLLED
    for (const char *const end = answer + bytes; answer < end;) {
        OPAQUE(answer);
        OPAQUE(expected);
        first |= lanes_load(answer) ^ lanes_load(expected);
        second |= lanes_load(answer + VECTOR_BYTES) ^ lanes_load(expected + VECTOR_BYTES);
        answer += 2 * VECTOR_BYTES, expected += 2 * VECTOR_BYTES;
    }
    return !mask_any(~lanes_equal(first | second, lanes_of(0)));
}

/*
 * The best of the three scores above each of some places, for a line that is overwritten as it is
 * read. *left carries the left neighbours, which the previous store has destroyed in memory.
 */
static inline lanes best_above(const lane *line, lanes *left)
{
    const lanes best =
        lanes_max_ordered(lanes_max_ordered(*left, lanes_load(line)), lanes_load(line + 1));
    *left = lanes_load(line + LANES - 1);
    return best;
}

#endif
