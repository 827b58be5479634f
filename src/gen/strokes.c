/* The strokes that the patterns of all three problems share. */
#include "pattern.h"

#include "random.h"

#include <string.h>

enum { DRAWS_PER_WORD = 4 };

void span_noise(const struct span *span, enum noise noise, uint16_t bits[SPAN_CELLS])
{
    uint64_t stream = random_word(random_word(span->whole->seed, noise), span->row);
    size_t first_word = span->first / DRAWS_PER_WORD;
    size_t unwanted = span->first % DRAWS_PER_WORD;
    uint16_t draws[SPAN_CELLS + DRAWS_PER_WORD];
    for (size_t i = 0; i * DRAWS_PER_WORD < unwanted + span->count; i++) {
        uint64_t word = random_word(stream, first_word + i);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
        memcpy(&draws[i * DRAWS_PER_WORD], &word, sizeof word);
#else
        for (size_t part = 0; part < DRAWS_PER_WORD; part++)
            draws[i * DRAWS_PER_WORD + part] = (uint16_t)(word >> 16 * part);
#endif
    }
    memcpy(bits, draws + unwanted, span->count * sizeof *bits);
}

void paint_random(struct span *span, int32_t least, uint16_t choices)
{
    uint16_t bits[SPAN_CELLS];
    span_noise(span, NOISE_VALUE, bits);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = least + draw_below(bits[i], choices);
}

void paint_all(struct span *span, int32_t value)
{
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = value;
}

void paint_column(struct span *span, size_t col, int32_t value)
{
    if (col >= span->first && col - span->first < span->count)
        span->values[col - span->first] = value;
}

void paint_diagonal(struct span *span, int32_t value)
{
    size_t rows = span->whole->rows;
    size_t cols = span->whole->cols;
    size_t side = rows < cols ? rows : cols;
    size_t period = side > 1 ? 2 * (side - 1) : 1; /* steps across and back */
    if (rows >= cols) {
        size_t phase = span->row % period;
        paint_column(span, phase < side ? phase : period - phase, value);
        return;
    }
    for (size_t start = span->first / period * period; start < span->first + span->count;
         start += period) {
        paint_column(span, start + span->row, value);
        paint_column(span, start + period - span->row, value);
    }
}

void paint_extremes(struct span *span)
{
    paint_random(span, 0, 2);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = span->values[i] ? span->highest : span->lowest;
}

void paint_full_range(struct span *span)
{
    uint16_t low[SPAN_CELLS];
    uint16_t high[SPAN_CELLS];
    span_noise(span, NOISE_VALUE, low);
    span_noise(span, NOISE_SIGN, high);
    int64_t mask = (int64_t)span->highest - span->lowest;
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = (int32_t)(span->lowest + (((int64_t)high[i] << 16 | low[i]) & mask));
}
