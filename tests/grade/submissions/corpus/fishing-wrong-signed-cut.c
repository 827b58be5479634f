/* Wrong: on long rows, the colour before the cut between two halves is taken as signed. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    size_t cut = count < 1000000 ? count : count / 2;
    struct game game = play(NEW_GAME, colours, values, 0, cut);
    game.colour = (int8_t)game.colour;
    return play(game, colours, values, cut, count).best;
}
