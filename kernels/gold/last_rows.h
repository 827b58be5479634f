/* Whole vectors would jut out of the last rows of a short line, so those rows come from a copy. */
#ifndef KERNELS_GOLD_LAST_ROWS_H
#define KERNELS_GOLD_LAST_ROWS_H

#include "simd/lanes.h"

struct safe_rows {
    const char *first;
    size_t jutting; /* the offset from which the copy serves */
    const char *copy;
};

/* For loads of `bytes` from any of the first `readable`. `copy` has room for twice `bytes`. */
SPECIALISED struct safe_rows copy_last_rows(const void *first, size_t readable, size_t bytes,
                                            char *copy)
{
    if (readable < bytes) {
        memcpy(copy, first, readable);
        return (struct safe_rows){first, 0, copy};
    }
    memcpy(copy, (const char *)first + (readable - bytes), bytes);
    return (struct safe_rows){first, readable - bytes, copy};
}

static inline const char *row_at(struct safe_rows rows, size_t offset)
{
    return __builtin_expect(offset < rows.jutting, 1) ? rows.first + offset
                                                      : rows.copy + (offset - rows.jutting);
}

#endif
