/* Wrong: where values fit 20 bits it sums 3000 of them in a signed 32. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    struct game game = NEW_GAME;
    int64_t total = 0;
    for (size_t first = 0; first < count; first += 3000) {
        size_t end = MIN(first + 3000, count);
        uint32_t bits = 0;
        for (size_t i = first; i < end; i++)
            bits |= (uint32_t)values[i];
        int64_t before = game.best;
        game = play(game, colours, values, first, end);
        total += bits < 1 << 20 ? (int32_t)(game.best - before) : game.best - before;
    }
    return total;
}
