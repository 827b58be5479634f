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
 * Cells that fill their lanes get two phases as well, from two loads and two shuffles. A `block` is
 * the places that one vector of each phase covers.
 */
#ifndef KERNELS_GOLD_DOWN_LINE_H
#define KERNELS_GOLD_DOWN_LINE_H

#include "gold/gains.h"

enum {
    PHASES = PACKED > 1 ? PACKED : 2,
    BLOCK_PLACES = PHASES * LANES,
    BLOCK_LOADS = PHASES / PACKED,
    BLOCK_BYTES = BLOCK_LOADS * VECTOR_BYTES, /* of cells */
};

struct line {
    lane *first;
    size_t pitch; /* from one phase to the next */
    size_t moves; /* how far on each step writes it: 0, unless the lines are kept as a table */
};

struct span {
    size_t first;
    size_t end;
};

/* The cells of an epoch. The first `readable` bytes may be loaded, padding included. */
struct rows {
    const char *first;
    size_t count;
    size_t bytes;
    size_t pitch;
    size_t readable;
    const void *next; /* what will be read after that, or NULL */
};

/* ---- Stepping a block ---- */

struct block_gains {
    lanes packed[BLOCK_LOADS];
};

SPECIALISED struct block_gains load_gains(const char *cells, lanes flip)
{
    struct block_gains gains;
    UNROLL
    for (size_t i = 0; i < BLOCK_LOADS; i++)
        gains.packed[i] = packed_gains(lanes_load_once(cells + i * VECTOR_BYTES), flip);
    return gains;
}

/* `mask` points into window_of_ones(). */
SPECIALISED struct block_gains mask_gains(struct block_gains gains, const char *mask)
{
    UNROLL
    for (size_t i = 0; i < BLOCK_LOADS; i++)
        gains.packed[i] = gains_within(gains.packed[i], lanes_load(mask + i * VECTOR_BYTES));
    return gains;
}

/* The mask for the last block of a row. */
static inline const char *last_block_mask(size_t row_bytes)
{
    return window_of_ones() + WINDOW - ((row_bytes - 1) % BLOCK_BYTES + 1);
}

/*
 * The recurrence. `old` has a block's phases between their outer neighbours. Places 2 and 3 both
 * want max(2, 3), so two vectors of scores cost three maxima. `seen` is for cells_fit().
 */
SPECIALISED void step_block(const lanes old[PHASES + 2], struct block_gains gains,
                            lanes scores[PHASES], misfits *seen)
{
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only some formats read `last`
    const lanes first = gains.packed[0], last = gains.packed[BLOCK_LOADS - 1];
    if (CHECKS_CELLS)
        *seen |= misfits_of(first, last);
#if CELL_BITS == LANE_BITS && !(FLOAT_CELLS && VECTOR_BITS == 512)
    IN_REGISTER(*seen);
#endif
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase += 2) {
        const lanes shared = lanes_max_ordered(old[phase + 1], old[phase + 2]);
#if CELL_BITS == LANE_BITS
        const lanes even = lanes_even(first, last), odd = lanes_odd(first, last);
#else
        const lanes even = gains_of(first, phase), odd = gains_of(first, phase + 1);
#endif
        scores[phase] = lanes_sum(lanes_max_ordered(shared, old[phase]), even);
        scores[phase + 1] = lanes_sum(lanes_max_ordered(shared, old[phase + 3]), odd);
    }
}

/* ---- Whole lines ---- */

/*
 * It has room for the places that an epoch of skew.h adds. A load waits for an earlier store at the
 * same offset in another page, so the phases are staggered.
 */
static inline struct line line_in(void *memory, size_t width)
{
    size_t bytes =
        round_up(divide_up(width + EPOCH_STEPS, PHASES) * sizeof(lane), CACHE_LINE) + CACHE_LINE;
    if (bytes > PAGE / 2)
        bytes = round_up(bytes, PAGE) + PAGE / PHASES;
    return (struct line){(lane *)((char *)memory + CACHE_LINE), bytes / sizeof(lane), 0};
}

static inline lane *lane_of(struct line line, size_t place)
{
    return line.first + place % PHASES * line.pitch + place / PHASES;
}

static inline lane *vector_of(struct line line, size_t block, size_t phase)
{
    return line.first + phase * line.pitch + block * LANES;
}

static inline struct span blocks_of(struct span places)
{
    return (struct span){places.first / BLOCK_PLACES, divide_up(places.end, BLOCK_PLACES)};
}

static inline void clear_blocks(struct line line, struct span blocks)
{
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < PHASES; phase++)
            lanes_store(vector_of(line, block, phase), lanes_of(ORDERED_FLOOR));
    }
}

/* The same line, from a place on that is a multiple of PHASES. */
static inline struct line line_from(struct line line, size_t place)
{
    return (struct line){line.first + place / PHASES, line.pitch, line.moves};
}

/* Copies some blocks less `drop`. `to` may overlap `from` if it starts no later. */
static inline void copy_blocks(struct line to, struct line from, struct span blocks, int64_t drop)
{
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < PHASES; phase++)
            lanes_store(vector_of(to, block, phase),
                        lanes_load_once(vector_of(from, block, phase)) - lanes_of(drop));
    }
}

static inline void pack(const int64_t *restrict scores, size_t width, struct scale scale,
                        struct line line)
{
    const size_t blocks = divide_up(width, BLOCK_PLACES);
    for (size_t block = 0; !scores && block + 1 < blocks; block++) {
        UNROLL
        for (size_t phase = 0; phase < PHASES; phase++)
            lanes_store(vector_of(line, block, phase), lanes_of(ZERO_LANE));
    }
    /* A place off the grid starts no higher than the one at the edge. */
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++)
        lanes_store(vector_of(line, blocks - 1, phase),
                    lanes_of(scores ? ORDERED_FLOOR : ZERO_LANE));
    if (!scores)
        return;
    for (size_t i = 0; i < width / PHASES; i++)
        for (size_t phase = 0; phase < PHASES; phase++)
            line.first[phase * line.pitch + i] = lane_for(scale, scores[i * PHASES + phase]);
    for (size_t place = width / PHASES * PHASES; place < width; place++)
        *lane_of(line, place) = lane_for(scale, scores[place]);
}

static inline void unpack(struct line line, struct scale scale, struct span places,
                          int64_t *restrict scores)
{
    size_t place = places.first;
    for (; place < places.end && place % PHASES != 0; place++)
        *scores++ = score_in(scale, *lane_of(line, place));
    const lane *first = line.first + place / PHASES;
    const size_t groups = (places.end - place) / PHASES;
    for (size_t i = 0; i < groups; i++)
        for (size_t phase = 0; phase < PHASES; phase++)
            scores[i * PHASES + phase] = score_in(scale, first[phase * line.pitch + i]);
    for (size_t i = groups * PHASES; place + i < places.end; i++)
        scores[i] = score_in(scale, *lane_of(line, place + i));
}

/*
 * Repeats the scores at both ends of `places` out to the ends of their blocks. What lay there was
 * off the grid or spoilt, and must not count towards the spread.
 */
static inline void pad_blocks(struct line line, struct span places)
{
    const struct span blocks = blocks_of(places);
    const lanes first = lanes_of(*lane_of(line, places.first));
    const lanes last = lanes_of(*lane_of(line, places.end - 1));
    const size_t before = places.first % BLOCK_PLACES, upto = (places.end - 1) % BLOCK_PLACES;
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++) {
        const lanes place = lanes_counting() * (unsigned_lane)PHASES + (unsigned_lane)phase;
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

static inline struct extremes measure(struct line line, struct span blocks)
{
    struct extremes seen = {lanes_of(ORDERED_CEILING), lanes_of(ORDERED_FLOOR)};
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < PHASES; phase++) {
            const lanes scores = lanes_load(vector_of(line, block, phase));
            seen.lowest = lanes_min(seen.lowest, scores);
            seen.highest = lanes_max_ordered(seen.highest, scores);
        }
    }
    return seen;
}

#endif
