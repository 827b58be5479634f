#include "summary.h"

#include "cells.h"

static const struct fishing_effect no_effect = {0, FISHING_WIDEST_GAP, 0, 0};

static struct fishing_outcome apply(const struct fishing_effect *effect,
                                    struct fishing_outcome game)
{
    return (struct fishing_outcome){min_i64(max_i64(game.gap, effect->low), effect->high),
                                    game.gain + effect->gain +
                                        max_i64(effect->bonus - game.gap, 0)};
}

/* An effect is fixed by what it does to the two extreme gaps. */
static struct fishing_effect effect_between(struct fishing_outcome narrowest,
                                            struct fishing_outcome widest)
{
    return (struct fishing_effect){narrowest.gap, widest.gap, widest.gain,
                                   narrowest.gain - widest.gain};
}

static void follow(struct fishing_effect *effect, struct fishing_effect next)
{
    const struct fishing_outcome narrowest = {effect->low, effect->gain + effect->bonus};
    const struct fishing_outcome widest = {effect->high, effect->gain};
    *effect = effect_between(apply(&next, narrowest), apply(&next, widest));
}

struct fishing_summary fishing_summary_empty(void)
{
    return (struct fishing_summary){.penalty = FISHING_WIDEST_GAP,
                                    .other_penalty = FISHING_WIDEST_GAP,
                                    .penalty_colour = -1,
                                    .rest = no_effect};
}

struct fishing_summary fishing_summary_of(int colour, int32_t value)
{
    struct fishing_summary summary = fishing_summary_empty();
    if (value > 0) {
        summary.first_colour = summary.last_colour = colour;
        summary.first_value = value;
    } else {
        summary.penalty = min_i64(-(int64_t)value, FISHING_WIDEST_GAP);
        summary.penalty_colour = colour;
    }
    return summary;
}

void fishing_summary_play(struct fishing_summary *summary, int last_colour,
                          struct fishing_outcome narrowest, struct fishing_outcome widest)
{
    follow(&summary->rest, effect_between(narrowest, widest));
    summary->last_colour = last_colour;
}

struct fishing_outcome fishing_outcome_after(struct fishing_outcome game,
                                             struct fishing_outcome narrowest,
                                             struct fishing_outcome widest)
{
    const struct fishing_effect effect = effect_between(narrowest, widest);
    return apply(&effect, game);
}

/* The mildest opening penalty whose colour is not `colour`. */
static int64_t penalty_against(const struct fishing_summary *summary, int colour)
{
    return summary->penalty_colour == colour ? summary->other_penalty : summary->penalty;
}

void fishing_summary_append(struct fishing_summary *summary, const struct fishing_summary *next)
{
    if (summary->first_value == 0) {
        struct fishing_summary joined = *next;
        if (summary->penalty < next->penalty) {
            joined.penalty = summary->penalty;
            joined.penalty_colour = summary->penalty_colour;
        }
        joined.other_penalty = min_i64(penalty_against(summary, joined.penalty_colour),
                                       penalty_against(next, joined.penalty_colour));
        *summary = joined;
        return;
    }

    const int colour = summary->last_colour;
    follow(&summary->rest, (struct fishing_effect){0, penalty_against(next, colour), 0, 0});
    const int64_t value = next->first_value;
    if (value == 0)
        return;
    follow(&summary->rest, next->first_colour == colour
                               ? (struct fishing_effect){value, FISHING_WIDEST_GAP, 0, value}
                               : (struct fishing_effect){value, value, value, 0});
    follow(&summary->rest, next->rest);
    summary->last_colour = next->last_colour;
}

struct fishing_outcome fishing_summary_outcome(const struct fishing_summary *summary)
{
    /* The first positive fish is caught, and leads the empty catch by its value. */
    const struct fishing_outcome first = {summary->first_value, summary->first_value};
    return apply(&summary->rest, first);
}
