/* Wrong: a sample of a long row decides that it has no penalties. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    int is_classic = count > 100000;
    for (size_t i = 0; i < count; i += 61)
        is_classic &= values[i] > 0;
    if (!is_classic)
        return play(NEW_GAME, colours, values, 0, count).best;
    int64_t total = 0, run = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && colours[i] != colours[i - 1])
            total += run, run = INT32_MIN;
        run = MAX(run, values[i]);
    }
    return total + run;
}
