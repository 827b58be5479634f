/*
 * How Gold Mine's scores and cells go in narrow lanes, exactly. A file that includes this is
 * compiled for each format: a pair of CELL_BITS and LANE_BITS.
 *
 * Cells. Flipping bits makes each cell an unsigned `gain`, so that the largest sum of gains answers
 * both goals and all three types. No gain is negative, so a place off the grid may simply gain 0.
 * Cells are loaded as they lie, PACKED to a lane. Those of a lane are its `phases`.
 *
 * A cell that fills its lane would leave no room for a sum. It gets 2^23 added instead, which makes
 * a gain of 24 bits if the cell is from -2^23 to 2^23 - 1. Any other cell sets a higher bit, also
 * where the addition wraps, so the OR of all the gains shows whether wider lanes must take over.
 *
 * Scores. A lane holds its score less a 64-bit base that the whole tile shares, chosen so that the
 * lowest lane is ORDERED_FLOOR. Lanes never fall, and a step raises the highest by at most the
 * largest gain. So the next steps are exact if
 *
 *     spread + steps * largest gain <= ORDERED_CEILING - ORDERED_FLOOR
 *
 * That is tested before each epoch. If it fails, wider lanes take over, and nothing is done twice.
 *
 * Floats. A gain is the cell itself, negated for the smallest sum, which rounding treats alike. A
 * place off the grid is a wall. Sums are rounded, so there is no base and lanes hold them whole. A
 * cell fits if it is below the limit of float_scores.h. If one does not, plain/float_fallback.c
 * takes over.
 */
#ifndef KERNELS_GOLD_GAINS_H
#define KERNELS_GOLD_GAINS_H

#include "simd/lanes.h"
#include "vector.h"

enum {
    CELL = CELL_BITS / 8,
    PACKED = LANE_BITS / CELL_BITS,
    CHECKS_CELLS = PACKED == 1,
    GAIN_BITS = CHECKS_CELLS ? CHECKED_GAIN_BITS : CELL_BITS,
    FLIPS_FOR_LARGEST = CELL > 1 && !CHECKS_CELLS,
};

#define LARGEST_GAIN (((int64_t)1 << GAIN_BITS) - 1)
#define LEAST_CELL (CELL == 1 ? 0 : -((int64_t)1 << (GAIN_BITS - 1)))

static inline bool fits(uint64_t spread, size_t steps)
{
    return spread + steps * LARGEST_GAIN <= (uint64_t)ORDERED_CEILING - (uint64_t)ORDERED_FLOOR;
}

/* The bits to flip in a cell to make its gain: the sign, and for the smallest sum all the rest. */
SPECIALISED lanes flip_of(bool smallest)
{
    uint64_t signs = 0;
    for (size_t phase = 1; FLIPS_FOR_LARGEST && phase <= PACKED; phase++)
        signs |= (uint64_t)1 << (phase * CELL_BITS - 1);
    return lanes_of(!smallest ? (int64_t)signs : FLOAT_CELLS ? LANE_MIN : (int64_t)~signs);
}

/* The gains of a vector of cells, still PACKED to a lane. */
static inline lanes packed_gains(lanes cells, lanes flip)
{
    return (cells ^ flip) - lanes_of(CHECKS_CELLS && !FLOAT_CELLS ? LEAST_CELL : 0);
}

#define OFF_GRID_GAIN (FLOAT_CELLS ? ORDERED_FLOOR : 0)

/* Keeps the gains where `on_grid` has all ones. */
static inline lanes gains_within(lanes gains, lanes on_grid)
{
    return (gains & on_grid) | (lanes_of(OFF_GRID_GAIN) & ~on_grid);
}

SPECIALISED lanes gains_of(lanes packed, size_t phase)
{
    return lanes_field(packed, phase, CELL_BITS);
}

/* Between a score and its lane. `negate` is all ones for the smallest sum, and otherwise 0. */
struct scale {
    int64_t negate;
    int64_t offset;
};

#if FLOAT_CELLS

/* What cells_fit() needs to know of some packed gains. Several of them combine by OR. */
typedef lane_mask misfits;

static inline misfits misfits_of(lanes some, lanes others)
{
    const float_lane limit = (float_lane)(LANE_BITS == 32 ? SAFE_FLOAT_LIMIT : SAFE_DOUBLE_LIMIT);
    return ~floats_both_less(some, others, (lanes)((floats){0} + limit));
}

static inline bool cells_fit(misfits seen)
{
    return !mask_any(seen);
}

static inline lane lane_for(struct scale scale, int64_t score)
{
    return (lane)swap_sign_form((score ^ scale.negate) - scale.negate, CELL);
}

static inline int64_t score_in(struct scale scale, lane held)
{
    return (swap_sign_form(held, CELL) ^ scale.negate) - scale.negate;
}

static inline bool scale_for(const struct mine *mine, const int64_t *scores, size_t steps,
                             struct scale *scale)
{
    (void)steps;
    *scale = (struct scale){-(int64_t)mine->smallest, 0};
    return line_is_safe(mine, scores);
}

#else

typedef lanes misfits;

static inline misfits misfits_of(lanes some, lanes others)
{
    return some | others;
}

static inline bool cells_fit(misfits seen)
{
    return !CHECKS_CELLS || !mask_any(lanes_greater(seen >> (GAIN_BITS % LANE_BITS), lanes_of(0)));
}

static inline lane lane_for(struct scale scale, int64_t score)
{
    return (lane)((score ^ scale.negate) - scale.offset);
}

static inline int64_t score_in(struct scale scale, lane held)
{
    return (held + scale.offset) ^ scale.negate;
}

/*
 * The scale that puts the worst of these scores on the floor; they are zeros if NULL. False if
 * `steps` would not fit even so.
 */
static inline bool scale_for(const struct mine *mine, const int64_t *scores, size_t steps,
                             struct scale *scale)
{
    const size_t width = scores ? mine_width(mine) : 0;
    int64_t least = scores ? scores[0] : 0, most = least;
    for (size_t i = 0; i < width; i++) {
        least = min_i64(least, scores[i]);
        most = max_i64(most, scores[i]);
    }
    scale->negate = -(int64_t)mine->smallest;
    scale->offset = (mine->smallest ? ~most : least) - ORDERED_FLOOR;
    return fits((uint64_t)most - (uint64_t)least, steps);
}

#endif

/* The lane of a score of 0, in the scale of a line of zeros. */
#define ZERO_LANE (FLOAT_CELLS ? 0 : ORDERED_FLOOR)

/* Accounts for what `steps` cells are worth beyond their gains. */
static inline void scale_step(struct scale *scale, size_t steps)
{
    if (!FLOAT_CELLS)
        scale->offset +=
            (int64_t)steps * (scale->negate ? -(LEAST_CELL + LARGEST_GAIN) : LEAST_CELL);
}

#endif
