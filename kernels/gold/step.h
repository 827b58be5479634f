/*
 * One step of Gold Mine swept down.
 *
 * Swept down, a lane's phases are neighbouring places. Rather than shuffle them apart, the line is
 * stored to match, with one array a phase. With two:
 *
 *     cells    | 0 1 | 2 3 | 4 5 | 6 7 |      one load; a mask and a shift part them
 *     even     |  0  |  2  |  4  |  6  |
 *     odd      |  1  |  3  |  5  |  7  |
 *
 * Places 2 and 3 both want max(2, 3), so two vectors cost three maxima. Their outer neighbours, 1
 * and 4, are the same arrays loaded one lane off.
 */
#ifndef KERNELS_GOLD_STEP_H
#define KERNELS_GOLD_STEP_H

#include "gains.h"

/* A `block` is the places that one vector of cells covers: one vector of each phase. */
struct line {
    lane *first;
    size_t pitch; /* from one phase to the next */
};

/* The cells of some steps. The first `readable` bytes may be loaded, padding included. */
struct rows {
    const char *first;
    size_t count;
    size_t bytes;
    size_t pitch;
    size_t readable;
};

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

/*
 * What to prefetch during a step: STREAMS runs of memory at once, which delivers more than one
 * does. The first starts `ahead` bytes from the step's own cells, and the others `apart` from it.
 */
enum { STREAMS = 4 };
struct forecast {
    size_t ahead;
    size_t apart; /* 0 to prefetch nothing */
};

static inline void prefetch_streams(const char *cells, struct forecast forecast)
{
    if (forecast.apart == 0)
        return;
    UNROLL
    for (size_t stream = 0; stream < STREAMS; stream++)
        prefetch_far(cells, forecast.ahead + stream * forecast.apart);
}

/* Advances the first `end` blocks, and returns left_of() the next. */
SPECIALISED lanes step_blocks(struct line line, size_t end, const char *cells,
                              struct forecast forecast, lanes flip, size_t phases)
{
    enum { GROUP = STREAMS * CACHE_LINE / VECTOR_BYTES };
    lanes left = left_of(line, 0, phases);
    size_t block = 0;
    for (; block + GROUP <= end; block += GROUP, forecast.ahead += CACHE_LINE) {
        prefetch_streams(cells, forecast);
        UNROLL
        for (size_t i = block; i < block + GROUP; i++)
            left = step_block(line, i, lanes_load(cells + i * VECTOR_BYTES) ^ flip, left, phases);
    }
    prefetch_streams(cells, forecast);
    for (; block < end; block++)
        left =
            step_block(line, block, lanes_load(cells + block * VECTOR_BYTES) ^ flip, left, phases);
    return left;
}

#endif
