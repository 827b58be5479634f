/*
 * Fishing with penalties. Each lane plays its own stream of fish by the three rules of summary.h,
 * and the streams' summaries are joined afterwards.
 *
 * A lane knows neither the colour nor the gap that it inherits. So a stream is read singly up to
 * its first positive fish, which settles the colour. From there the lane plays two games, from the
 * narrowest gap and the widest. On most inputs they meet within a few fish, and one is dropped.
 *
 * A gap is at most the largest value, so it fits 32 bits. Gains are summed in two halves.
 */
#include "simd/lanes.h"
#include "vector.h"

enum {
    GROUP = 16, /* fish per lane whose colours come in one load */
    /* The low halves of 2^16 gains still add up to less than 2^32. The odd length keeps the streams
     * out of one another's cache sets. */
    LONGEST_STREAM = (1 << 16) - 13 * GROUP,
    SHORTEST_STREAM = 8 * GROUP,
    PREFETCH_FISH = 128,
};

struct game {
    lanes gap;
    lanes gain;      /* modulo 2^32 */
    lanes high_gain; /* the sum of each gain >> 16 */
};

/* Lane 4 * piece + i follows stream 4 * piece + i. This turns four loads into four steps. */
static inline void load_four(const char *first, size_t stream_bytes, lanes steps[4])
{
    lanes rows[4];
    UNROLL
    for (size_t i = 0; i < 4; i++)
        rows[i] = pieces_load(first + i * stream_bytes, 4 * stream_bytes);
    const lanes even_low = pieces_zip_low(rows[0], rows[2]),
                odd_low = pieces_zip_low(rows[1], rows[3]);
    const lanes even_high = pieces_zip_high(rows[0], rows[2]),
                odd_high = pieces_zip_high(rows[1], rows[3]);
    steps[0] = pieces_zip_low(even_low, odd_low);
    steps[1] = pieces_zip_high(even_low, odd_low);
    steps[2] = pieces_zip_low(even_high, odd_high);
    steps[3] = pieces_zip_high(even_high, odd_high);
}

static inline void play(struct game *game, lanes value, lane_mask same)
{
    const lanes held = lanes_where(same, game->gap);
    const lanes raised = lanes_max(value, held), gain = raised - held;
    /* min(gap, -value), which spares INT32_MIN. It beats `raised` only in the third rule. */
    const lanes lowered = -lanes_max(-game->gap, value);
    game->gap = lanes_max(raised, lowered);
    game->gain += gain;
    game->high_gain += gain >> 16;
}

/* Plays GROUP fish of every stream, in one game or two. */
SPECIALISED void play_group(const lode_fish *fish, size_t first, size_t length, lanes *last_colour,
                            struct game *games, size_t game_count)
{
    const char *colours = (const char *)fish->colours + first;
    const char *values = (const char *)fish->values + first * sizeof(lane);
    UNROLL
    for (size_t stream = 0; stream < LANES; stream++)
        prefetch(values, (stream * length + PREFETCH_FISH) * sizeof(lane));
    prefetch(colours, first / GROUP % LANES * length + 4 * (size_t)PREFETCH_FISH);

    lanes four_colours[4], value[4];
    load_four(colours, length, four_colours);
    for (size_t four = 0; four < 4; four++) {
        load_four(values + four * 4 * sizeof(lane), length * sizeof(lane), value);
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            const lanes colour = four_colours[four] >> (8 * i) & 0xff;
            const lane_mask same = lanes_equal(colour, *last_colour);
            const lane_mask positive = lanes_greater(value[i], lanes_of(0));
            UNROLL
            for (size_t game = 0; game < game_count; game++)
                play(&games[game], value[i], same);
            *last_colour = lanes_select(positive, colour, *last_colour);
        }
    }
}

static struct fishing_outcome outcome_of(const struct game *game, size_t stream)
{
    const uint64_t high = (uint64_t)game->high_gain[stream] << 16;
    return (struct fishing_outcome){game->gap[stream],
                                    (int64_t)(high + (uint32_t)(game->gain[stream] - high))};
}

/* Extends each stream's summary by its fish from `first` on: a whole number of groups. */
static void play_streams(struct fishing_summary *summaries, lode_fish fish, size_t first,
                         size_t length)
{
    lanes colour = {0};
    for (size_t stream = 0; stream < LANES; stream++)
        colour[stream] = (unsigned_lane)summaries[stream].last_colour;

    struct game both[2] = {{.gap = lanes_of(0)}, {.gap = lanes_of(FISHING_WIDEST_GAP)}};
    for (; first < length && mask_any(~lanes_equal(both[0].gap, both[1].gap)); first += GROUP)
        play_group(&fish, first, length, &colour, both, 2);
    for (size_t stream = 0; stream < LANES; stream++)
        fishing_summary_play(&summaries[stream], (int)colour[stream], outcome_of(&both[0], stream),
                             outcome_of(&both[1], stream));
    if (first == length)
        return;

    struct game one = {.gap = both[0].gap};
    for (; first < length; first += GROUP)
        play_group(&fish, first, length, &colour, &one, 1);
    for (size_t stream = 0; stream < LANES; stream++)
        fishing_summary_play(&summaries[stream], (int)colour[stream], outcome_of(&one, stream),
                             outcome_of(&one, stream));
}

size_t FOR_ISA(fishing_games)(struct fishing_summary *summary, const lode_fish *fish)
{
    const size_t length = min_size(fish->count / LANES / GROUP * GROUP, LONGEST_STREAM);
    if (length < SHORTEST_STREAM)
        return 0;

    struct fishing_summary summaries[LANES];
    for (size_t stream = 0; stream < LANES; stream++)
        summaries[stream] = fishing_summary_empty();
    size_t opened = 0;
    for (bool colours_known = false; !colours_known && opened < length;) {
        const size_t count = min_size(max_size(opened, GROUP), length - opened);
        colours_known = true;
        for (size_t stream = 0; stream < LANES; stream++) {
            const lode_fish opening = fish_part(fish, stream * length + opened, count);
            fishing_serial_scalar.extend(&summaries[stream], &opening);
            colours_known &= summaries[stream].first_value > 0;
        }
        opened += count;
    }
    if (opened < length)
        play_streams(summaries, *fish, opened, length);
    for (size_t stream = 0; stream < LANES; stream++)
        fishing_summary_append(summary, &summaries[stream]);
    return LANES * length;
}
