/* Transposing the square that each piece of SIDE vectors holds. */
#ifndef KERNELS_SIMD_TRANSPOSE_H
#define KERNELS_SIMD_TRANSPOSE_H

#include "lanes.h"

enum { SIDE = PIECE_BYTES / sizeof(lane) };

/* Zips rows that lie `apart` apart, in place. */
SPECIALISED void zip_rows(lanes rows[SIDE], size_t first, size_t apart)
{
    const lanes low = pieces_zip_low(rows[first], rows[first + apart]);
    rows[first + apart] = pieces_zip_high(rows[first], rows[first + apart]);
    rows[first] = low;
}

/*
 * Zipping rows SIDE / 2 apart, then SIDE / 4 and so on, transposes a square. The even rows and the
 * odd meet only in the last round, so each half is done in turn, and fits the registers.
 */
SPECIALISED void transpose_squares(lanes rows[SIDE])
{
    UNROLL
    for (size_t half = 0; half < 2; half++) {
        UNROLL
        for (size_t apart = SIDE / 2; apart > 1; apart /= 2) {
            UNROLL
            for (size_t i = half; i < SIDE; i += 2)
                if ((i & apart) == 0)
                    zip_rows(rows, i, apart);
        }
    }
    UNROLL
    for (size_t i = 0; i < SIDE; i += 2)
        zip_rows(rows, i, 1);
}

#endif
