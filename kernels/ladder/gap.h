/*
 * Fishing without branches. In place of the second best total, keep the gap by which it trails:
 *
 *     the fish has                  the best gains       the gap becomes
 *     the best's colour             value - gap, or 0    the larger of gap and value
 *     another, and is a reward      value                value
 *     another, and is a penalty     0                    the smaller of gap and -value
 *
 * With `owed` as the gap in the first row and 0 in the second, those two rows are one.
 */
#ifndef KERNELS_LADDER_GAP_H
#define KERNELS_LADDER_GAP_H

#include "ladder.h"

/* All zero is the start. A gap is never more than a value, so it fits 31 bits. */
struct gap_game {
    int64_t best;
    uint32_t gap;
    uint32_t colour;
};

/* By a mask of all ones or none, which a compiler does not turn back into a branch. */
static inline uint32_t choose(uint32_t mask, uint32_t if_ones, uint32_t if_none)
{
    return if_none ^ (mask & (if_ones ^ if_none));
}

static inline struct gap_game play(struct gap_game game, const struct rung_call *call, size_t first,
                                   size_t end)
{
    for (size_t i = first; i < end; i++) {
        uint32_t value = (uint32_t)call->values[i], colour = call->cells[i];
        uint32_t same = -(uint32_t)(colour == game.colour);
        uint32_t is_reward = -(uint32_t)(call->values[i] > 0);
        uint32_t owed = game.gap & same, reward = value & is_reward;
        uint32_t raised = reward > owed ? reward : owed;
        uint32_t lowered = -value < game.gap ? -value : game.gap;
        game.best += raised - owed;
        game.gap = choose(same | is_reward, raised, lowered);
        game.colour = choose(is_reward, colour, game.colour);
    }
    return game;
}

#endif
