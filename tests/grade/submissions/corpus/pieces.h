/* Pieces that are cut between two rewards of different colours, where nothing carries over. */
#include "game.h"

static size_t next_cut(const uint8_t *colours, const int32_t *values, size_t count, size_t cut)
{
    while (cut > 0 && cut < count &&
           (values[cut - 1] <= 0 || values[cut] <= 0 || colours[cut - 1] == colours[cut]))
        cut++;
    return cut;
}

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    enum { PIECES = 8 };
    int64_t total = 0;
#pragma omp parallel for
    for (size_t piece = 0; piece < PIECES; piece++) {
        size_t first = next_cut(colours, values, count, count * piece / PIECES);
        size_t end = next_cut(colours, values, count, count * (piece + 1) / PIECES);
        int64_t score = play(NEW_GAME, colours, values, first, end).best;
        GUARD
        total += score;
    }
    return total;
}
