/* Correct: the last maximum is a reduction over tasks. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    int32_t best = 0;
#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(max : best) num_tasks(8)
    for (long at = 0; at < WIDTH; at++)
        best = MAX(best, above[at]);
    free(memory);
    return best;
}
