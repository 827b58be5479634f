/* Correct: threads and intrinsics, with tasks. */
#include "grid.h"

#include <immintrin.h>

static void advance(int32_t *below, const int32_t *above, const uint8_t *cells, long at, long end)
{
#ifdef __AVX2__
    for (; at + 8 <= end; at += 8) {
        __m256i best = _mm256_max_epi32(_mm256_loadu_si256((const void *)(above + at - 1)),
                                        _mm256_loadu_si256((const __m256i *)(above + at)));
        best = _mm256_max_epi32(best, _mm256_loadu_si256((__m256i_u *)&above[at + 1]));
        __m256i gains = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)(cells + at)));
        _mm256_storeu_si256((__m256i *)(below + at), _mm256_add_epi32(best, gains));
    }
#endif
    for (; at < end; at++)
        below[at] = cells[at] + MAX3(above, at);
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    TWO_LINES(int32_t);
#pragma omp parallel if (WIDTH > 1000)
#pragma omp single
    for (long step = 0; step < STEPS; step++) {
#pragma omp taskloop num_tasks(3)
        for (long part = 0; part < 3; part++)
            advance(below, above, &CELL(step, 0), WIDTH * part / 3, WIDTH * (part + 1) / 3);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
