/*
 * Lines that lie across vectors, for the kernels that transpose their cells. A transpose can put
 * any place in any lane. So each lane takes its own stripe of places, and a place's neighbours are
 * simply the vectors before and after. Here two games of 6 places have a share of two lanes each:
 *
 *                      game 0          game 1
 *     vector 0   |   0   |   3   |   0   |   3   |
 *     vector 1   |   1   |   4   |   1   |   4   |      Only the first and the last vector
 *     vector 2   |   2   |   5   |   2   |   5   |      need a neighbour from another lane.
 */
#ifndef KERNELS_GOLD_STRIPES_H
#define KERNELS_GOLD_STRIPES_H

#include "gains.h"

struct stripes {
    lanes *line;
    size_t count; /* of vectors */
    size_t width;
    size_t share;
    struct scale scale;
    int64_t leads[LANES]; /* what each game's scale adds to that offset */
};

SPECIALISED struct scale scale_of(const struct stripes *stripes, size_t game)
{
    return (struct scale){stripes->scale.negate, stripes->scale.offset + stripes->leads[game]};
}

/* Takes the lines of all the games, or zeros for NULL. False if `steps` would not fit. */
SPECIALISED bool pack(struct stripes *stripes, const struct mine *mine, const int64_t *scores,
                      size_t steps)
{
    const size_t count = stripes->count, width = stripes->width;
    scale_for(mine, NULL, 0, &stripes->scale);
    memset(stripes->leads, 0, sizeof stripes->leads);
    for (size_t i = 0; i < count; i++)
        stripes->line[i] = lanes_of(scores ? ORDERED_FLOOR : ZERO_LANE);
    for (size_t game = 0; scores && game < LANES / stripes->share; game++, scores += width) {
        struct scale scale;
        if (!scale_for(mine, scores, steps, &scale))
            return false;
        stripes->leads[game] = scale.offset - stripes->scale.offset;
        lane *stripe = (lane *)stripes->line + game * stripes->share;
        for (size_t top = 0; top < width; top += count, stripe++) {
            const size_t length = min_size(count, width - top);
#pragma GCC unroll 4
            for (size_t i = 0; i < length; i++)
                stripe[i * LANES] = lane_for(scale, scores[top + i]);
        }
    }
    return true;
}

/* Writes the scores of one game from place `first` up to `end`. */
SPECIALISED void unpack(const struct stripes *stripes, size_t game, size_t first, size_t end,
                        int64_t *scores)
{
    const struct scale scale = scale_of(stripes, game);
    const size_t count = stripes->count, skipped = first < count ? 0 : first / count;
    const lane *stripe = (const lane *)stripes->line + game * stripes->share + skipped;
    for (size_t top = skipped * count; top < end; top += count, stripe++) {
        const size_t bottom = min_size(top + count, end);
#pragma GCC unroll 4
        for (size_t place = max_size(top, first); place < bottom; place++)
            scores[place - first] = score_in(scale, stripe[(place - top) * LANES]);
    }
}

SPECIALISED void unpack_games(const struct stripes *stripes, int64_t *scores)
{
    for (size_t game = 0; game < LANES / stripes->share; game++)
        unpack(stripes, game, 0, stripes->width, scores + game * stripes->width);
}

/* The highest score of each stripe. */
SPECIALISED lanes highest_of(const struct stripes *stripes)
{
    lanes highest = stripes->line[0];
    for (size_t i = 1; i < stripes->count; i++)
        highest = lanes_max_ordered(highest, stripes->line[i]);
    return highest;
}

/* Puts the lowest score of each game on the floor, and returns whether an epoch then fits. */
SPECIALISED bool rebase(struct stripes *stripes)
{
    if (FLOAT_CELLS)
        return true;
    const size_t share = stripes->share;
    lanes lowest = stripes->line[0];
    for (size_t i = 1; i < stripes->count; i++)
        lowest = lanes_min(lowest, stripes->line[i]);
    lane lows[LANES];
    lanes_store(lows, lowest);
    for (size_t game = 0; game * share < LANES; game++) {
        lane *own = lows + game * share, low = LANE_MAX;
        for (size_t i = 0; i < share; i++)
            low = (lane)(own[i] < low ? own[i] : low);
        for (size_t i = 0; i < share; i++)
            own[i] = low;
        stripes->leads[game] += (int64_t)low - ORDERED_FLOOR;
    }
    const lanes drop = lanes_load(lows) - lanes_of(ORDERED_FLOOR);
    for (size_t i = 0; i < stripes->count; i++)
        stripes->line[i] -= drop;
    return fits((uint64_t)((int64_t)lanes_highest(highest_of(stripes)) - ORDERED_FLOOR),
                EPOCH_STEPS);
}

#endif
