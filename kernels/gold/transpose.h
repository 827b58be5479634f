/* Transposing whole lanes, not cells, which saves a round of shuffles: a lane keeps its phases. */
#ifndef KERNELS_GOLD_TRANSPOSE_H
#define KERNELS_GOLD_TRANSPOSE_H

#include "simd/lanes.h"

enum { SIDE = PIECE_BYTES / sizeof(lane) };

/* Each piece of the rows holds a square. Zipping its two halves log2(SIDE) times transposes it. */
SPECIALISED void transpose_squares(lanes rows[SIDE])
{
    UNROLL
    for (size_t done = 1; done < SIDE; done *= 2) {
        lanes zipped[SIDE];
        UNROLL
        for (size_t i = 0; i < SIDE / 2; i++) {
            zipped[2 * i] = pieces_zip_low(rows[i], rows[i + SIDE / 2]);
            zipped[2 * i + 1] = pieces_zip_high(rows[i], rows[i + SIDE / 2]);
        }
        UNROLL
        for (size_t i = 0; i < SIDE; i++)
            rows[i] = zipped[i];
    }
}

#endif
