/* Correct: the threads meet at a barrier of their own, at which they spin. */
#include "grid.h"

#include <stdatomic.h>

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int32_t *memory = calloc(2 * (WIDTH + 2), sizeof *memory);
    atomic_long arrivals = 0;
#pragma omp parallel if (WIDTH > 4000)
    {
        int32_t *above = memory + 1, *below = above + WIDTH + 2;
        long team = omp_get_num_threads(), me = omp_get_thread_num();
        for (long step = 0; step < STEPS; step++) {
            ADVANCE(step, WIDTH * me / team, WIDTH * (me + 1) / team);
            SWAP(above, below);
            for (arrivals++; arrivals < team * (step + 1);)
                continue;
        }
    }
    const int32_t *above = memory + 1 + STEPS % 2 * (WIDTH + 2);
    RETURN_BEST(0);
}
