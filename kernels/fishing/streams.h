/*
 * A block of fish cut into LANES streams, each played in its own 32-bit lane by the three rules of
 * summary.h.
 *
 * A stream inherits the colour of the last positive fish before it, which is soon found. It does
 * not know the gap, so it plays two games, from the narrowest and the widest. On most inputs they
 * meet within a few fish, and one is dropped.
 *
 * A gap is at most the largest value, so it fits a lane. So does the sum of two gains. Such sums
 * are added up modulo 2^32, and so are their high halves; fewer than 2^16 low halves cannot carry
 * past 32 bits, so the two give the whole.
 */
#ifndef KERNELS_FISHING_STREAMS_H
#define KERNELS_FISHING_STREAMS_H

#include "simd/lanes.h"
#include "vector.h"

enum { GROUP = 16 }; /* fish of a stream whose colours come in one load */

struct block {
    const uint8_t *colours;
    const char *values;
    size_t length; /* of a stream: whole groups */
    size_t ahead;  /* the fish to prefetch */
};

/* Lane 4 * piece + i follows stream 4 * piece + i. This turns four loads into four steps. */
SPECIALISED void load_four(const char *first, size_t stream_bytes, lanes steps[4])
{
    lanes rows[4];
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        OPAQUE(first);
        const char *pieces[PIECES];
        UNROLL
        for (size_t piece = 0; piece < PIECES; piece++)
            pieces[piece] = first + 4 * piece * stream_bytes;
        rows[i] = pieces_load(pieces);
        first += stream_bytes;
    }
    const lanes even_low = pieces_zip_low(rows[0], rows[2]),
                odd_low = pieces_zip_low(rows[1], rows[3]);
    const lanes even_high = pieces_zip_high(rows[0], rows[2]),
                odd_high = pieces_zip_high(rows[1], rows[3]);
    steps[0] = pieces_zip_low(even_low, odd_low);
    steps[1] = pieces_zip_high(even_low, odd_low);
    steps[2] = pieces_zip_low(even_high, odd_high);
    steps[3] = pieces_zip_high(even_high, odd_high);
}

SPECIALISED lanes byte_of(lanes four, size_t index)
{
    return lanes_field(four, index, 8);
}

struct group {
    lanes colours[4];
    lanes bytes[4]; /* the values, if they are bytes */
};

SPECIALISED struct group load_group(const struct block *block, size_t first, lode_type type)
{
    struct group group;
    load_four((const char *)block->colours + first, block->length, group.colours);
    if (type == LODE_U8)
        load_four(block->values + first, block->length, group.bytes);
    return group;
}

/* The values of the index-th four fish of a group. */
SPECIALISED void load_values(const struct block *block, const struct group *group, size_t first,
                             size_t index, lode_type type, lanes values[4])
{
    if (type == LODE_I32)
        load_four(block->values + (first + 4 * index) * sizeof(lane), block->length * sizeof(lane),
                  values);
    UNROLL
    for (size_t i = 0; type == LODE_U8 && i < 4; i++)
        values[i] = byte_of(group->bytes[index], i);
}

/* Each four fish ask for a quarter of the streams. A stream of bytes needs a quarter as much. */
SPECIALISED void prefetch_quarter(const struct block *block, size_t first, size_t index,
                                  lode_type type)
{
    const size_t part = first / GROUP % 4 * 4 + index;
    if (LANES == 16 || index % 2 == 0) {
        const size_t at = part * LANES / 16 * block->length + first + 2 * block->ahead;
        prefetch(block->colours, at);
        if (type == LODE_U8)
            prefetch(block->values, at);
    }
    UNROLL
    for (size_t i = 0; type == LODE_I32 && i < LANES / 4; i++)
        prefetch(block->values,
                 ((index * LANES / 4 + i) * block->length + first + block->ahead) * sizeof(lane));
}

/* Whether a fish has the colour of the last positive one before it. */
static inline lane_mask follow_colour(lanes *last_colour, lanes colour, lanes value)
{
    const lane_mask same = lanes_equal(colour, *last_colour);
    *last_colour = lanes_select(lanes_greater(value, lanes_of(0)), colour, *last_colour);
    return same;
}

/* Returns the gain. min(gap, |value|) beats `raised` only in the third rule. */
static inline lanes play(lanes *gap, lanes value, lane_mask same)
{
    const lanes held = lanes_where(same, *gap), raised = lanes_max(value, held);
    *gap = lanes_max(raised, lanes_min_magnitude(*gap, value));
    return raised - held;
}

struct game {
    lanes gap;
    lanes gain;      /* modulo 2^32 */
    lanes high_gain; /* the sum of each addend >> 16 */
};

SPECIALISED void play_group(const struct block *block, size_t first, lode_type type,
                            lanes *last_colour, struct game *games, size_t game_count)
{
    const struct group group = load_group(block, first, type);
    UNROLL
    for (size_t index = 0; index < 4; index++) {
        lanes values[4];
        prefetch_quarter(block, first, index, type);
        load_values(block, &group, first, index, type, values);
        UNROLL
        for (size_t i = 0; i < 4; i += 2) {
            const lanes colours = group.colours[index];
            const lane_mask one = follow_colour(last_colour, byte_of(colours, i), values[i]);
            const lane_mask two =
                follow_colour(last_colour, byte_of(colours, i + 1), values[i + 1]);
            UNROLL
            for (struct game *game = games; game < games + game_count; game++) {
                lanes gain = play(&game->gap, values[i], one);
                gain += play(&game->gap, values[i + 1], two);
                game->gain += gain;
                game->high_gain += gain >> 16;
                IN_REGISTER(game->gain); /* or gcc saves the additions up, and spills */
                IN_REGISTER(game->high_gain);
            }
        }
    }
}

static inline int64_t gain_of(const struct game *game, size_t stream)
{
    const uint64_t high = (uint64_t)game->high_gain[stream] << 16;
    return (int64_t)(high + (uint32_t)(game->gain[stream] - high));
}

SPECIALISED lanes values_at(const char *values, size_t index, lode_type type)
{
    return type == LODE_U8 ? lanes_from_bytes((const uint8_t *)values + index)
                           : lanes_load(values + index * sizeof(lane));
}

/* The colour after each stream, when the first inherits `colour`. */
SPECIALISED void find_colours(const struct block *block, lode_type type, int colour,
                              lane colours[LANES + 1])
{
    colours[0] = colour;
    for (size_t stream = 0; stream < LANES; stream++) {
        const size_t first = stream * block->length;
        size_t end = first + block->length;
        while (end > first &&
               !mask_any(lanes_greater(values_at(block->values, end - LANES, type), lanes_of(0))))
            end -= LANES;
        while (end > first && cell_at(block->values, type, end - 1) <= 0)
            end--;
        colours[stream + 1] = end > first ? block->colours[end - 1] : colours[stream];
    }
}

/* What each stream does to the two extreme gaps. */
struct streams {
    lane colours[LANES + 1];
    struct fishing_outcome narrowest[LANES];
    struct fishing_outcome widest[LANES];
};

SPECIALISED void play_streams(struct block block, lode_type type, int colour,
                              struct streams *streams)
{
    find_colours(&block, type, colour, streams->colours);
    lanes last_colour = lanes_load(streams->colours);
    struct game both[2] = {{.gap = lanes_of(0)}, {.gap = lanes_of(FISHING_WIDEST_GAP)}};
    size_t first = 0;
    for (; first < block.length && mask_any(~lanes_equal(both[0].gap, both[1].gap)); first += GROUP)
        play_group(&block, first, type, &last_colour, both, 2);
    struct game one = {.gap = both[0].gap};
    const bool met = first < block.length;
    for (; first < block.length; first += GROUP)
        play_group(&block, first, type, &last_colour, &one, 1);

    const struct game games[3] = {both[0], both[1], one};
    for (size_t stream = 0; stream < LANES; stream++) {
        const int64_t rest = gain_of(&games[2], stream);
        streams->narrowest[stream] =
            (struct fishing_outcome){games[2].gap[stream], gain_of(&games[0], stream) + rest};
        streams->widest[stream] = (struct fishing_outcome){games[met ? 2 : 1].gap[stream],
                                                           gain_of(&games[1], stream) + rest};
    }
}

#endif
