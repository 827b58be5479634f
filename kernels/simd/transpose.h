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

/* The most pieces that load_transposed() takes from each address, which costs least a piece. */
enum { GATHERED = PIECES / 2 };

/*
 * Gives each lane 1 or GATHERED pieces, at `offset` from its own address. Each piece goes to SIDE
 * successive vectors.
 */
SPECIALISED void load_transposed(const char *const *from, size_t offset, size_t pieces, lanes *to)
{
    REREAD(from);
    UNROLL
    for (size_t i = 0; i < SIDE; i++) {
        const char *addresses[PIECES];
        lanes gathered[GATHERED];
        UNROLL
        for (size_t piece = 0; piece < PIECES; piece++)
            addresses[piece] = from[piece * SIDE + i] + offset;
        if (pieces == GATHERED)
            pieces_gather(addresses, gathered);
        else
            gathered[0] = pieces_load(addresses);
        UNROLL
        for (size_t piece = 0; piece < pieces; piece++)
            to[piece * SIDE + i] = gathered[piece];
    }
    UNROLL
    for (size_t piece = 0; piece < pieces; piece++)
        transpose_squares(to + piece * SIDE);
}

#endif
