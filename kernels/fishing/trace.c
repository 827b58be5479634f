/*
 * The fish caught, in one pass and with no memory but the answer itself.
 *
 * The rules of summary.h follow two catches: the best, and the runner-up that ends in another
 * colour. The runner-up is always the best less its last fish, or the best plus one penalty. So one
 * stack holds both.
 */
#include "fishing.h"

struct fishing_trace fishing_trace_start(size_t *caught)
{
    return (struct fishing_trace){.caught = caught, .colour = -1, .penalty = SIZE_MAX};
}

struct fishing_trace fishing_trace_after(const struct fishing_summary *before, size_t *caught)
{
    struct fishing_trace trace = fishing_trace_start(caught);
    caught[trace.count++] = FISHING_EARLIER_CATCHES;
    if (before->first_value > 0) {
        trace.colour = before->last_colour;
        trace.gap = fishing_summary_outcome(before).gap;
    }
    return trace;
}

void fishing_trace_extend(struct fishing_trace *trace, const lode_fish *fish, size_t first,
                          size_t end)
{
    struct fishing_trace game = *trace;
    for (size_t i = first; i < end; i++) {
        const int64_t value = cell_at(fish->values, fish->type, i);
        const bool same = fish->colours[i] == game.colour;
        if (value > (same ? game.gap : 0)) {
            if (same) { /* this fish must follow the runner-up */
                game.total -= game.gap;
                fishing_trace_swap(&game);
            }
            game.caught[game.count++] = i;
            game.total += value;
            game.gap = value;
            game.colour = fish->colours[i];
            game.penalty = SIZE_MAX;
        } else if (!same && -value < game.gap) {
            game.gap = -value;
            game.penalty = i;
        }
    }
    *trace = game;
}
