/* Fishing in three numbers. */
#include <omp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

#ifndef COLOUR
#define COLOUR(colour) (colour)
#endif

struct game {
    int64_t best, second; /* the second does not end in the best's colour */
    int colour;
};

#define NEW_GAME ((struct game){0, 0, -1})

static inline struct game play(struct game game, const uint8_t *colours, const int32_t *values,
                               size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        int colour = COLOUR(colours[i]);
        int64_t total = (colour == game.colour ? game.second : game.best) + values[i];
        if (colour == game.colour)
            game.best = MAX(game.best, total);
        else if (total > game.best)
            game = (struct game){total, game.best, colour};
        else
            game.second = MAX(game.second, total);
    }
    return game;
}
