/* Wrong: on long rows a colour's top bit is lost. */
#define COLOUR(colour) (end > 1000000 ? (colour)&127 : (colour))
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    return play(NEW_GAME, colours, values, 0, count).best;
}
