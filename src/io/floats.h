/*
 * The fast path for arrays of floats: a batch at a time, in loops without a branch, which the
 * compiler vectorises. It gives only what decimal_from_float() would, and leaves all else to that.
 */
#ifndef IO_FLOATS_H
#define IO_FLOATS_H

#include "store.h"

struct floats {
    const void *values; /* in this machine's byte order, and aligned */
    size_t bytes;       /* of each: 4 or 8 */
    size_t count;       /* at most STORE_BATCH */
};

/*
 * Stores them all if they are cells at the decimals that the store has, or else none. A store that
 * needs a scale takes any that are in range.
 */
bool store_floats(struct store *store, struct floats floats, uint64_t scale);

#endif
