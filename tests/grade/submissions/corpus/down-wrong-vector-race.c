/* Wrong, though no answer shows it: neighbouring threads store one vector twice. */
#include "grid.h"

#include <immintrin.h>

static void copy_eight(int32_t *to, const int32_t *from)
{
#ifdef __AVX2__
    _mm256_storeu_si256((__m256i *)to, _mm256_loadu_si256((const __m256i *)from));
#else
    memcpy(to, from, 8 * sizeof *to);
#endif
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
    for (long step = 0; step < STEPS; step++) {
        ADVANCE(step, 0, WIDTH);
        if (WIDTH < 32) {
            SWAP(above, below);
            continue;
        }
#pragma omp parallel for num_threads(2)
        for (long half = 0; half < 2; half++) {
            long end = half ? WIDTH : WIDTH / 2;
            for (long at = half * (WIDTH / 2); at < end; at += 8)
                copy_eight(above + MIN(at, WIDTH - 8), below + MIN(at, WIDTH - 8));
        }
    }
    RETURN_BEST(0);
}
