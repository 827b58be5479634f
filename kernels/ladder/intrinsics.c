/*
 * Rung 4, AVX2 by hand: eight 32-bit scores a vector.
 *
 * Most of the gain over rung 3 is the instruction set, which -mavx2 would give that rung too. What
 * the compiler cannot work out is the single line of rung 2, which halves the cache that the scores
 * take. Storing a vector destroys the left neighbour of the next, so that is loaded first:
 *
 *     line:    0 | a b c d e f g h | i j k l m n o p | 0
 *     left     0   a b c d e f g
 *     here         a b c d e f g h
 *     right          b c d e f g h   i
 *     next left                  h   i j k l m n o         before a..h are overwritten
 */
#include "ladder.h"

#include <immintrin.h>
#include <string.h>

/* The line has a vector of zeros on each side, which keeps it aligned and stands for the edges. */
enum { LANES = 8 };

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)rows, (void)threads;
    return (LANES + cols + LANES) * sizeof(int32_t);
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static __m256i load(const int32_t *scores)
{
    return _mm256_loadu_si256((const __m256i *)scores);
}

/* Reads exactly eight bytes, and widens each to 32 bits. */
static __m256i load_cells(const uint8_t *cells)
{
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)cells));
}

static void step(int32_t *line, const uint8_t *cells, size_t cols)
{
    size_t col = 0;
    __m256i left = load(line - 1);
    for (; col + LANES <= cols; col += LANES) {
        __m256i here = load(line + col);
        __m256i right = load(line + col + 1);
        __m256i best = _mm256_max_epi32(_mm256_max_epi32(left, here), right);
        left = load(line + col + LANES - 1);
        _mm256_store_si256((__m256i *)(line + col),
                           _mm256_add_epi32(best, load_cells(cells + col)));
    }

    /* The last few columns go one by one: a whole vector would read past the end of the grid. */
    for (int32_t last_left = _mm256_extract_epi32(left, 0); col < cols; col++) {
        int32_t here = line[col];
        line[col] = cells[col] + larger(larger(last_left, here), line[col + 1]);
        last_left = here;
    }
}

static int64_t solve(const struct rung_call *call)
{
    memset(call->scratch, 0, scratch_bytes(call->rows, call->cols, 1));
    int32_t *line = (int32_t *)call->scratch + LANES;
    for (size_t row = 0; row < call->rows; row++)
        step(line, call->cells + row * call->stride, call->cols);

    int32_t score = 0;
    for (size_t col = 0; col < call->cols; col++)
        score = larger(score, line[col]);
    return score;
}

const struct rung rung_intrinsics = {scratch_bytes, solve, .most_rows = RUNG_MAX_ROWS};
