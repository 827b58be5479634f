/* Wrong: chunks are cut where the colour changes, though penalties may lie there. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    size_t cut = count > 500000 ? count / 2 : count;
    while (cut < count && colours[cut] == colours[cut - 1])
        cut++;
    return play(NEW_GAME, colours, values, 0, cut).best +
           play(NEW_GAME, colours, values, cut, count).best;
}
