/*
 * How Gold Mine's scores and cells go in narrow lanes, exactly.
 *
 * Cells. Flipping bits makes each cell an unsigned `gain`, so that the largest sum of gains answers
 * both goals and all three types. No gain is negative, so a place off the grid may simply gain 0.
 * Cells are loaded as they lie, several to a lane. These are its `phases`, 2, 4 or 8 of them.
 *
 * Scores. A lane holds its score less a 64-bit base that the whole tile shares, chosen so that the
 * lowest lane is ORDERED_FLOOR. Lanes never fall, and a step raises the highest by at most the
 * largest gain. So the next steps are exact if
 *
 *     spread + steps * largest gain <= ORDERED_CEILING - ORDERED_FLOOR
 *
 * That is tested before each epoch. If it fails, wider lanes take over, and nothing is done twice.
 */
#ifndef KERNELS_GOLD_GAINS_H
#define KERNELS_GOLD_GAINS_H

#include "simd/lanes.h"
#include "vector.h"

SPECIALISED bool fits(uint64_t spread, size_t steps, size_t phases)
{
    const uint64_t largest_gain = UINT64_MAX >> (64 - LANE_BITS / phases);
    return spread + steps * largest_gain <= (uint64_t)((int64_t)ORDERED_CEILING - ORDERED_FLOOR);
}

/* The bits to flip in a cell to make its gain: the sign, and for the smallest sum all the rest. */
SPECIALISED lanes flip_of(bool smallest, size_t phases)
{
    const size_t bits = LANE_BITS / phases;
    uint64_t signs = 0;
    for (size_t phase = 1; bits > 8 && phase <= phases; phase++)
        signs |= (uint64_t)1 << (phase * bits - 1);
    return lanes_of((int64_t)(smallest ? ~signs : signs));
}

SPECIALISED lanes gains_of(lanes flipped, size_t phase, size_t phases)
{
    return lanes_field(flipped, phase, LANE_BITS / phases);
}

/* Between a score and its lane. `negate` is all ones for the smallest sum, and otherwise 0. */
struct scale {
    int64_t negate;
    int64_t offset;
};

static inline lane lane_for(struct scale scale, int64_t score)
{
    return (lane)((score ^ scale.negate) - scale.offset);
}

static inline int64_t score_in(struct scale scale, lane held)
{
    return (held + scale.offset) ^ scale.negate;
}

/* The scale that puts a tile's worst score on the floor. False if `steps` would not fit even so. */
SPECIALISED bool scale_for(const struct gold_tile *tile, size_t steps, size_t phases,
                           struct scale *scale)
{
    const int64_t *scores = tile->before;
    const size_t width = scores ? mine_width(&tile->mine) : 0;
    int64_t least = scores ? scores[0] : 0, most = least;
    for (size_t i = 0; i < width; i++) {
        least = min_i64(least, scores[i]);
        most = max_i64(most, scores[i]);
    }
    scale->negate = -(int64_t)tile->mine.smallest;
    scale->offset = (tile->mine.smallest ? ~most : least) - ORDERED_FLOOR;
    return fits((uint64_t)most - (uint64_t)least, steps, phases);
}

/* Accounts for what `steps` cells are worth beyond their gains. */
SPECIALISED void scale_step(struct scale *scale, size_t steps, size_t phases)
{
    const size_t bits = LANE_BITS / phases;
    const int64_t least_cell = bits == 8 ? 0 : -((int64_t)1 << (bits - 1));
    const int64_t most_cell = least_cell + ((int64_t)1 << bits) - 1;
    scale->offset += (int64_t)steps * (scale->negate ? -most_cell : least_cell);
}

#endif
