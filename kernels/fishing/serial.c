/*
 * Fishing one fish at a time, by the three rules of summary.h and without branches.
 *
 * Compiled with the vectoriser off, this is `scalar`; with it on, `autovec`. Each fish needs the
 * result of the one before, so a compiler finds little to do here.
 */
#include "fishing.h"
#include "variant.h"

/* How many fish pass between tests of whether two games have met. */
enum { STRETCH = 64 };

/* All ones below 0. Masks keep the compiler from branching on random colours. */
static inline int64_t if_negative(int64_t number)
{
    return -(int64_t)((uint64_t)number >> 63);
}

SPECIALISED struct fishing_outcome play(lode_fish fish, lode_type type, int64_t gap,
                                        int *last_colour)
{
    int64_t gain = 0, colour = *last_colour;
    for (size_t i = 0; i < fish.count; i++) {
        const int64_t value = cell_at(fish.values, type, i);
        const int64_t same = if_negative((fish.colours[i] ^ colour) - 1);
        const int64_t held = gap & same; /* what catching this fish would give up */
        const int64_t raised = max_i64(value, held);
        gain += raised - held;
        if (type == LODE_U8) {
            /* A 0 of another colour closes the gap, and then the colour does not matter. */
            gap = raised;
            colour = fish.colours[i];
        } else {
            const int64_t positive = if_negative(-value);
            gap = raised | (min_i64(gap, -value) & ~(positive | same));
            colour ^= (colour ^ fish.colours[i]) & positive;
        }
    }
    *last_colour = (int)colour;
    return (struct fishing_outcome){gap, gain};
}

/* Up to and including the first positive fish, before which the colour is not known. */
SPECIALISED size_t open_summary(struct fishing_summary *summary, lode_fish fish, lode_type type)
{
    size_t i = 0;
    for (; i < fish.count && summary->first_value == 0; i++) {
        const int64_t penalty = -(int64_t)cell_at(fish.values, type, i);
        if (penalty < (fish.colours[i] == summary->penalty_colour ? summary->penalty
                                                                  : summary->other_penalty)) {
            const struct fishing_summary one =
                fishing_summary_of(fish.colours[i], (int32_t)-penalty);
            fishing_summary_append(summary, &one);
        }
    }
    return i;
}

SPECIALISED void extend_as(struct fishing_summary *summary, const lode_fish *fish, lode_type type)
{
    size_t done = open_summary(summary, *fish, type);
    /* The gap before the chunk is unknown, so play both extremes until they meet. */
    while (done < fish->count && summary->rest.low != summary->rest.high) {
        const lode_fish part = fish_part(fish, done, min_size(STRETCH, fish->count - done));
        int colour = summary->last_colour, same_colour = colour;
        const struct fishing_outcome narrowest = play(part, type, 0, &colour);
        const struct fishing_outcome widest = play(part, type, FISHING_WIDEST_GAP, &same_colour);
        fishing_summary_play(summary, colour, narrowest, widest);
        done += part.count;
    }
    if (done < fish->count) {
        int colour = summary->last_colour;
        const struct fishing_outcome game =
            play(fish_part(fish, done, fish->count - done), type, summary->rest.low, &colour);
        fishing_summary_play(summary, colour, game, game);
    }
}

static void extend(struct fishing_summary *summary, const lode_fish *fish)
{
    if (fish->type == LODE_U8)
        extend_as(summary, fish, LODE_U8);
    else
        extend_as(summary, fish, LODE_I32);
}

const struct fishing_kernel FOR_ISA(fishing_serial) = {extend, fishing_trace_extend};
