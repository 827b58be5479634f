/*
 * The line of a tile swept down, as it lies in lanes.
 *
 * A lane's phases are neighbouring places. Rather than shuffle the cells apart, the line is stored
 * to match, with one array a phase. With two:
 *
 *     cells    | 0 1 | 2 3 | 4 5 | 6 7 |      one load; a mask and a shift part them
 *     even     |  0  |  2  |  4  |  6  |
 *     odd      |  1  |  3  |  5  |  7  |
 *
 * A `block` is the places that one vector of cells covers: one vector of each phase.
 */
#ifndef KERNELS_GOLD_LINE_H
#define KERNELS_GOLD_LINE_H

#include "gains.h"

enum { MOST_PHASES = 8 };

struct line {
    lane *first;
    size_t pitch; /* from one phase to the next */
};

struct span {
    size_t first;
    size_t end;
};

/* The cells of some steps. The first `readable` bytes may be loaded, padding included. */
struct rows {
    const char *first;
    size_t count;
    size_t bytes;
    size_t pitch;
    size_t readable;
    const void *next; /* what will be read after that, or NULL */
};

/*
 * It has room for the places that an epoch of skew.h adds. A load waits for an earlier store at the
 * same offset in another page, so the phases are staggered.
 */
SPECIALISED struct line line_in(void *memory, size_t width, size_t phases)
{
    size_t bytes =
        round_up(divide_up(width + EPOCH_STEPS, phases) * sizeof(lane), CACHE_LINE) + CACHE_LINE;
    if (bytes > PAGE / 2)
        bytes = round_up(bytes, PAGE) + PAGE / phases;
    return (struct line){(lane *)((char *)memory + CACHE_LINE), bytes / sizeof(lane)};
}

SPECIALISED lane *lane_of(struct line line, size_t place, size_t phases)
{
    return line.first + place % phases * line.pitch + place / phases;
}

static inline lane *vector_of(struct line line, size_t block, size_t phase)
{
    return line.first + phase * line.pitch + block * LANES;
}

SPECIALISED struct span blocks_of(struct span places, size_t phases)
{
    return (struct span){places.first / (phases * LANES), divide_up(places.end, phases * LANES)};
}

/*
 * The recurrence, for an even phase and the next. `old` has their vectors between their neighbours.
 * Places 2 and 3 both want max(2, 3), so two vectors of scores cost three maxima.
 */
SPECIALISED void add_to_best(const lanes old[4], lanes cells, lanes scores[2], size_t phase,
                             size_t phases)
{
    const lanes shared = lanes_max_ordered(old[1], old[2]);
    scores[0] = lanes_max_ordered(shared, old[0]) + gains_of(cells, phase, phases);
    scores[1] = lanes_max_ordered(shared, old[3]) + gains_of(cells, phase + 1, phases);
}

SPECIALISED void clear_blocks(struct line line, struct span blocks, size_t phases)
{
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++)
            lanes_store(vector_of(line, block, phase), lanes_of(ORDERED_FLOOR));
    }
}

SPECIALISED void pack(const int64_t *restrict scores, size_t width, struct scale scale,
                      struct line line, size_t phases)
{
    const size_t blocks = divide_up(width, phases * LANES);
    clear_blocks(line, (struct span){scores ? blocks - 1 : 0, blocks}, phases);
    if (!scores)
        return;
    for (size_t i = 0; i < width / phases; i++)
        for (size_t phase = 0; phase < phases; phase++)
            line.first[phase * line.pitch + i] = lane_for(scale, scores[i * phases + phase]);
    for (size_t place = width / phases * phases; place < width; place++)
        *lane_of(line, place, phases) = lane_for(scale, scores[place]);
}

SPECIALISED void unpack(struct line line, struct scale scale, struct span places,
                        int64_t *restrict scores, size_t phases)
{
    size_t place = places.first;
    for (; place < places.end && place % phases != 0; place++)
        *scores++ = score_in(scale, *lane_of(line, place, phases));
    const lane *first = line.first + place / phases;
    const size_t groups = (places.end - place) / phases;
    for (size_t i = 0; i < groups; i++)
        for (size_t phase = 0; phase < phases; phase++)
            scores[i * phases + phase] = score_in(scale, first[phase * line.pitch + i]);
    for (size_t i = groups * phases; place + i < places.end; i++)
        scores[i] = score_in(scale, *lane_of(line, place + i, phases));
}

/*
 * Repeats the scores at both ends of `places` out to the ends of their blocks. What lay there was
 * off the grid or spoilt, and must not count towards the spread.
 */
SPECIALISED void pad_blocks(struct line line, struct span places, size_t phases)
{
    const struct span blocks = blocks_of(places, phases);
    const lanes first = lanes_of(*lane_of(line, places.first, phases));
    const lanes last = lanes_of(*lane_of(line, places.end - 1, phases));
    const size_t before = places.first % (phases * LANES),
                 upto = (places.end - 1) % (phases * LANES);
    UNROLL
    for (size_t phase = 0; phase < phases; phase++) {
        const lanes place = lanes_counting() * (unsigned_lane)phases + (unsigned_lane)phase;
        lane *head = vector_of(line, blocks.first, phase);
        lane *tail = vector_of(line, blocks.end - 1, phase);
        lanes_store(head, lanes_select(lanes_greater(lanes_of((int64_t)before), place), first,
                                       lanes_load(head)));
        lanes_store(tail, lanes_select(lanes_greater(place, lanes_of((int64_t)upto)), last,
                                       lanes_load(tail)));
    }
}

struct extremes {
    lanes lowest;
    lanes highest;
};

SPECIALISED struct extremes measure(struct line line, struct span blocks, size_t phases)
{
    struct extremes seen = {lanes_of(ORDERED_CEILING), lanes_of(ORDERED_FLOOR)};
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++) {
            const lanes scores = lanes_load(vector_of(line, block, phase));
            seen.lowest = lanes_min(seen.lowest, scores);
            seen.highest = lanes_max_ordered(seen.highest, scores);
        }
    }
    return seen;
}

#endif
