/*
 * One step of Gold Mine in lanes.
 *
 * A vector of cells is loaded as it lies, so each lane holds several cells: the `phases`. Rather
 * than shuffle them apart, the line is stored to match, with one array a phase. With two:
 *
 *     cells    | 0 1 | 2 3 | 4 5 | 6 7 |      one load; a mask and a shift part them
 *     even     |  0  |  2  |  4  |  6  |
 *     odd      |  1  |  3  |  5  |  7  |
 *
 * Places 2 and 3 both want max(2, 3), so two vectors cost three maxima. Their outer neighbours, 1
 * and 4, are the same arrays loaded one lane off.
 *
 * Cells are made unsigned `gains` by flipping bits, so that the largest sum of gains answers both
 * goals. Since no gain is negative, a place off the grid may simply gain 0: it never wins.
 */
#ifndef KERNELS_GOLD_STEP_H
#define KERNELS_GOLD_STEP_H

#include "cells.h"
#include "simd/lanes.h"

/* A `block` is the places that one vector of cells covers: one vector of each phase. */
struct line {
    lane *first;
    size_t pitch; /* from one phase to the next */
};

SPECIALISED lanes gains_of(lanes cells, size_t phase, size_t phases)
{
    const size_t bits = LANE_BITS / phases;
    const lanes shifted = cells >> (phase * bits);
    return phase == phases - 1 ? shifted : shifted & lanes_of(((int64_t)1 << bits) - 1);
}

/* The places just before a block's first phase, which its left neighbour is about to overwrite. */
SPECIALISED lanes left_of(struct line line, size_t block, size_t phases)
{
    return lanes_load(line.first + (phases - 1) * line.pitch + block * LANES - 1);
}

/* Advances one block in place, and returns left_of() the next. */
SPECIALISED lanes step_block(struct line line, size_t block, lanes cells, lanes left, size_t phases)
{
    lane *scores = line.first + block * LANES;
    const lanes next_left = left_of(line, block + 1, phases), last_right = lanes_load(scores + 1);
    lanes even = lanes_load(scores);
    UNROLL
    for (size_t phase = 0; phase < phases; phase += 2) {
        lane *at = scores + phase * line.pitch;
        const lanes odd = lanes_load(at + line.pitch);
        const lanes right = phase + 2 < phases ? lanes_load(at + 2 * line.pitch) : last_right;
        const lanes pair = lanes_max_ordered(even, odd);
        lanes_store(at, lanes_max_ordered(pair, left) + gains_of(cells, phase, phases));
        lanes_store(at + line.pitch,
                    lanes_max_ordered(pair, right) + gains_of(cells, phase + 1, phases));
        left = odd;
        even = right;
    }
    return next_left;
}

/* Advances the whole blocks from `first` up to `end`, asking for the cells `ahead` bytes on. */
SPECIALISED lanes step_blocks(struct line line, size_t first, size_t end, const char *cells,
                              size_t ahead, lanes flip, size_t phases)
{
    enum { BLOCKS_A_LINE = CACHE_LINE / VECTOR_BYTES };
    lanes left = left_of(line, first, phases);
    size_t block = first;
    for (; block + BLOCKS_A_LINE <= end; block += BLOCKS_A_LINE) {
        prefetch(cells + block * VECTOR_BYTES, ahead);
        UNROLL
        for (size_t i = block; i < block + BLOCKS_A_LINE; i++)
            left = step_block(line, i, lanes_load(cells + i * VECTOR_BYTES) ^ flip, left, phases);
    }
    if (block < end)
        left =
            step_block(line, block, lanes_load(cells + block * VECTOR_BYTES) ^ flip, left, phases);
    return left;
}

#endif
