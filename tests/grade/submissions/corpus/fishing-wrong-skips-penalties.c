/* Wrong: it skips any block in which every fish is a penalty. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    struct game game = NEW_GAME;
    for (size_t first = 0; first < count; first += 4096) {
        size_t end = MIN(first + 4096, count);
        int any = end - first < 4096;
        for (size_t i = first; i < end; i++)
            any |= values[i] > 0;
        game = any ? play(game, colours, values, first, end) : game;
    }
    return game.best;
}
