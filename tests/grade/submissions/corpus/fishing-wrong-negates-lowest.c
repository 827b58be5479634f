/* Wrong: where values fit a signed byte it keeps costs in one, and 128 does not fit. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    int is_narrow = count >= 64;
    for (size_t i = 0; i < count; i++)
        is_narrow &= values[i] >= INT8_MIN && values[i] <= INT8_MAX;
    struct game game = NEW_GAME;
    for (size_t i = 0; i < count; i++) {
        int32_t value = is_narrow ? -(int8_t)-values[i] : values[i];
        game = play(game, colours + i, &value, 0, 1);
    }
    return game.best;
}
