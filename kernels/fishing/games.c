/* Fishing with penalties: streams.h plays the fish, once a positive one has settled the colour. */
#include "streams.h"

enum {
    /* Fewer than 2^16 pairs. The odd length keeps the streams out of one another's cache sets. */
    LONGEST_STREAM = (1 << 16) - 13 * GROUP,
    SHORTEST_STREAM = 2 * GROUP,
    PREFETCH_FISH = 128,
    OPENING_PREFETCH_FISH = 1024,
};

/* Skips the fish that are no milder than the summary's penalties, and takes the next few singly. */
static size_t open_summary(struct fishing_summary *summary, const lode_fish *fish)
{
    const lanes colour = lanes_of(summary->penalty_colour);
    const lanes own = lanes_of(-summary->penalty), other = lanes_of(-summary->other_penalty);
    const char *values = fish->values;
    size_t i = 0;
    for (; i + LANES <= fish->count; i += LANES) {
        prefetch(values, (i + OPENING_PREFETCH_FISH) * sizeof(lane));
        const lane_mask same = lanes_equal(lanes_from_bytes(fish->colours + i), colour);
        if (mask_any(lanes_greater(values_at(values, i, LODE_I32), lanes_select(same, own, other))))
            break;
    }
    const lode_fish few = fish_part(fish, i, min_size(2 * LANES, fish->count - i));
    fishing_serial_scalar.extend(summary, &few);
    return i + few.count;
}

size_t FOR_ISA(fishing_games)(struct fishing_summary *summary, const lode_fish *fish)
{
    size_t length = min_size(fish->count / LANES / GROUP * GROUP, LONGEST_STREAM);
    if (length < SHORTEST_STREAM)
        return 0;
    if (summary->first_value == 0)
        return open_summary(summary, fish);
    if (length % (16 * GROUP) == 0)
        length -= GROUP;

    struct streams streams;
    play_streams((struct block){fish->colours, fish->values, length, PREFETCH_FISH}, LODE_I32,
                 summary->last_colour, &streams);
    for (size_t stream = 0; stream < LANES; stream++)
        fishing_summary_play(summary, streams.colours[stream + 1], streams.narrowest[stream],
                             streams.widest[stream]);
    return LANES * length;
}
