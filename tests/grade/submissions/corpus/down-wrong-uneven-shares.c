/* Wrong: the shares of three threads do not add up to a wide line. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
#pragma omp parallel if (WIDTH > 4000)
        {
            long share = omp_get_num_threads() == 1 ? WIDTH : (WIDTH + 1) / omp_get_num_threads();
            long first = share * omp_get_thread_num();
            ADVANCE(step, first, MIN(first + share, WIDTH));
        }
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
