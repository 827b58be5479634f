/* Wrong: where values fit a byte it finds the best of each run with a signed comparison. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    uint32_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= (uint32_t)values[i];
    if (bits > UINT8_MAX)
        return play(NEW_GAME, colours, values, 0, count).best;
    int64_t total = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        int8_t best = (int8_t)values[first];
        for (; end < count && colours[end] == colours[first]; end++)
            best = MAX(best, (int8_t)values[end]);
        total += (uint8_t)best;
    }
    return total;
}
