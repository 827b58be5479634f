/* Correct: it plays from the last fish to the first, and talks as it goes. */
#include "game.h"

#include <stdio.h>

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    struct game game = NEW_GAME;
    printf("%zu fish\n", count);
    for (size_t i = count; i-- > 0;)
        game = play(game, colours, values, i, i + 1);
    return game.best;
}
