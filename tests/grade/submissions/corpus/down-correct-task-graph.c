/* Correct: each block of a row is a task that depends on its three neighbours in the row above. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    enum { MOST_BLOCKS = 4 };
    const long blocks = MIN(MOST_BLOCKS, WIDTH);
    TWO_LINES(int32_t);
    int32_t *lines[] = {above, below};
    char done[2][MOST_BLOCKS + 2];
#pragma omp parallel if (WIDTH >= 256)
#pragma omp single
    for (long step = 0; step < STEPS; step++) {
        for (long block = 0; block < blocks; block++) {
            char *from = done[step % 2] + block, *to = done[(step + 1) % 2] + block + 1;
#pragma omp task depend(in : from[0], from[1], from[2]) depend(out : to[0])
            {
                int32_t *above = lines[step % 2], *below = lines[(step + 1) % 2];
                ADVANCE(step, WIDTH * block / blocks, WIDTH * (block + 1) / blocks);
            }
        }
        if (step % 32 == 31) { /* gcc's runtime takes the square of the waiting tasks' number */
#pragma omp taskwait
        }
    }
    above = lines[STEPS % 2];
    RETURN_BEST(0);
}
