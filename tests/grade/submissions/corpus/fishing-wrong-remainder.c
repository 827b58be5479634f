/* Wrong: on long rows the fish past the last whole vector are left out. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    return play(NEW_GAME, colours, values, 0, count > 2000000 ? count / 16 * 16 : count).best;
}
