/* Wrong: where values fit 16 bits it sums 2^17 of them in 32. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    struct game game = NEW_GAME;
    int64_t total = 0;
    for (size_t first = 0; first < count; first += 1 << 17) {
        size_t end = MIN(first + (1 << 17), count);
        int narrow = 1;
        for (size_t i = first; i < end; i++)
            narrow &= values[i] == (int16_t)values[i];
        int64_t before = game.best;
        game = play(game, colours, values, first, end);
        total += narrow ? (int32_t)(game.best - before) : game.best - before;
    }
    return total;
}
