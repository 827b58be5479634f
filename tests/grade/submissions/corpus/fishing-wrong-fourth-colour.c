/* Wrong: a long row whose colours fit two bits is taken to have three. */
static int last_colour;
#define COLOUR(colour) MIN(colour, last_colour)
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    unsigned bits = 0;
    for (size_t i = 0; i < count; i++)
        bits |= colours[i];
    last_colour = count >= 100000 && bits <= 3 ? 2 : UINT8_MAX;
    return play(NEW_GAME, colours, values, 0, count).best;
}
