/* Two padded lines of SCORE. With NARROW, blocks of 64 steps whose scores fit take 16 bits. */
#include "common.h"

static void step(SCORE *restrict below, const SCORE *restrict above, const uint8_t *restrict cells,
                 size_t count)
{
    size_t at = 0;
#ifdef SSE
    for (; at + 4 <= count; at += 4) {
        const __m128i *from = (const __m128i *)(above + at);
        __m128i best = _mm_max_epi32(_mm_loadu_si128(from),
                                     _mm_loadu_si128((const __m128i *)(above + at + 1)));
        best = _mm_max_epi32(best, _mm_loadu_si128((const __m128i *)(above + at + 2)));
        _mm_storeu_si128((__m128i *)(below + at + 1),
                         _mm_add_epi32(best, _mm_cvtepu8_epi32(_mm_loadu_si32(cells + at))));
    }
#endif
    for (; at < count; at++)
        below[at + 1] = cells[at] + MAX3(above, at);
}

static void step_narrow(uint16_t *restrict below, const uint16_t *restrict above,
                        const uint8_t *restrict cells, size_t count)
{
    size_t at = 0;
#if defined(WIDEST) && defined(__AVX512BW__)
    for (; at + 32 <= count; at += 32) {
        __m512i best =
            _mm512_max_epu16(_mm512_loadu_si512(above + at), _mm512_loadu_si512(above + at + 1));
        best = _mm512_max_epu16(best, _mm512_loadu_si512(above + at + 2));
        _mm512_storeu_si512(below + at + 1,
                            _mm512_add_epi16(best, _mm512_cvtepu8_epi16(_mm256_loadu_si256(
                                                       (const __m256i *)(cells + at)))));
    }
#endif
    for (; at < count; at++)
        below[at + 1] = cells[at] + MAX3(above, at);
}

/* `memory` has three lines of width + 2, and the scores are in the first. */
static void advance(SCORE *memory, const uint8_t *cells, size_t steps, size_t width)
{
    SCORE *above = memory, *below = memory + width + 2;
#ifdef NARROW
    SCORE least = INT32_MAX, most = 0;
    for (size_t at = 1; at <= width; at++)
        least = MIN(least, above[at]), most = MAX(most, above[at]);
    if (most - least + 255 * steps <= UINT16_MAX) {
        uint16_t *from = (uint16_t *)(memory + 2 * (width + 2)), *to = from + width + 2;
        for (size_t at = 1; at <= width; at++)
            from[at] = above[at] - least;
        for (size_t i = 0; i < steps; i++) {
            step_narrow(to, from, cells + i * width, width);
            SWAP(from, to);
        }
        for (size_t at = 1; at <= width; at++)
            above[at] = from[at] + least;
        return;
    }
#endif
    for (size_t i = 0; i < steps; i++) {
        step(below, above, cells + i * width, width);
        SWAP(above, below);
    }
    memmove(memory, above, (width + 2) * sizeof *memory);
}

#ifndef SLAB
int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    SCORE *memory = calloc(3 * (cols + 2), sizeof *memory);
    for (size_t top = 0; top < rows; top += 64)
        advance(memory, cells + top * cols, MIN(64, rows - top), cols);
    RETURN_BEST(memory, 1, cols + 1, memory);
}
#else
/* Swept right, SLAB columns are copied at a time; with SHUFFLE, in blocks of 16 x 16. */
static void transpose(uint8_t *slab, const uint8_t *cells, size_t rows, size_t cols, size_t count)
{
    size_t row = 0;
#ifdef SHUFFLE
    for (; row + 16 <= rows && count % 16 == 0; row += 16) {
        for (size_t col = 0; col < count; col += 16) {
            __m128i a[16], b[16];
            for (size_t i = 0; i < 16; i++)
                a[i] = _mm_loadu_si128((const __m128i *)(cells + (row + i) * cols + col));
#pragma GCC unroll 2
            for (int round = 0; round < 2; round++) {
                for (size_t i = 0; i < 8; i++)
                    b[2 * i] = _mm_unpacklo_epi8(a[i], a[i + 8]),
                          b[2 * i + 1] = _mm_unpackhi_epi8(a[i], a[i + 8]);
                for (size_t i = 0; i < 8; i++)
                    a[2 * i] = _mm_unpacklo_epi8(b[i], b[i + 8]),
                          a[2 * i + 1] = _mm_unpackhi_epi8(b[i], b[i + 8]);
            }
            for (size_t i = 0; i < 16; i++)
                _mm_storeu_si128((__m128i *)(slab + (col + i) * rows + row), a[i]);
        }
    }
#endif
    for (; row < rows; row++)
        for (size_t col = 0; col < count; col++)
            slab[col * rows + row] = cells[row * cols + col];
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    SCORE *memory = calloc(3 * (rows + 2), sizeof *memory);
    uint8_t *slab = malloc(MIN(SLAB, cols) * rows);
    for (size_t left = 0; left < cols; left += SLAB) {
        transpose(slab, cells + left, rows, cols, MIN(SLAB, cols - left));
        advance(memory, slab, MIN(SLAB, cols - left), rows);
    }
    free(slab);
    RETURN_BEST(memory, 1, rows + 1, memory);
}
#endif
