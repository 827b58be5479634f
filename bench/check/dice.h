/* A seeded sequence of small choices. */
#ifndef CHECK_DICE_H
#define CHECK_DICE_H

#include "random.h"

#include <stddef.h>

struct dice {
    uint64_t stream;
    uint64_t rolls;
};

/* A number below `sides`. */
static inline size_t roll(struct dice *dice, size_t sides)
{
    return random_word(dice->stream, dice->rolls++) % sides;
}

#endif
