/* Wrong: between blocks it keeps the gap to the second best in 16 bits. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    struct game game = NEW_GAME;
    for (size_t first = 0; first < count; first += 1 << 20) {
        game.second = MAX(game.second, game.best - 65535);
        game = play(game, colours, values, first, MIN(first + (1 << 20), count));
    }
    return game.best;
}
