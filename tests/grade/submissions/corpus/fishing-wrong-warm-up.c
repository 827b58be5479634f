/* Wrong: each thread guesses its start from the 50000 fish before it. */
#include "game.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    int64_t total = 0;
#pragma omp parallel reduction(+ : total) if (count > 1000000)
    {
        size_t team = omp_get_num_threads(), me = omp_get_thread_num(), first = count * me / team;
        struct game start = play(NEW_GAME, colours, values, first - MIN(first, 50000), first);
        total = play(start, colours, values, first, count * (me + 1) / team).best - start.best;
    }
    return total;
}
