/* Cuts a part into spans, has the pattern paint each, and stores it in the part's type. */
#include "pattern.h"

#include <string.h>

static void store_values(const struct span *span, const lode_grid *part, size_t at)
{
    size_t count = span->count;
    if (part->type == LODE_U8) {
        uint8_t *cells = (uint8_t *)part->cells + at;
        for (size_t i = 0; i < count; i++)
            cells[i] = (uint8_t)span->values[i];
    } else if (part->type == LODE_I16) {
        int16_t *cells = (int16_t *)part->cells + at;
        for (size_t i = 0; i < count; i++)
            cells[i] = (int16_t)span->values[i];
    } else {
        memcpy((int32_t *)part->cells + at, span->values, count * sizeof(int32_t));
    }
}

/* The fraction has 32 random bits over a prime, so that even sums of doubles are rounded. */
static void store_floats(const struct span *span, bool is_fractional, const lode_grid *part,
                         size_t at)
{
    const double prime_above_2_32 = 4294967311;
    uint16_t high[SPAN_CELLS] = {0}, low[SPAN_CELLS] = {0};
    if (is_fractional) {
        span_noise(span, NOISE_FRACTION, high);
        span_noise(span, NOISE_FINE_FRACTION, low);
    }
    for (size_t i = 0; i < span->count; i++)
        cell_set((void *)part->cells, part->type, at + i,
                 span->values[i] + ((uint32_t)high[i] << 16 | low[i]) / prime_above_2_32);
}

void pattern_paint(const struct pattern *pattern, const struct canvas *whole, size_t top,
                   size_t left, const lode_grid *part, uint8_t *colours)
{
    struct span span = {whole, .lowest = cell_lowest(part->type),
                        .highest = cell_highest(part->type)};
    /* A column with colours is painted as one long row. */
    size_t rows = colours ? 1 : part->rows, cols = colours ? part->rows : part->cols;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col += SPAN_CELLS) {
            span.row = colours ? 0 : top + row;
            span.first = (colours ? top : left) + col;
            span.count = min_size(SPAN_CELLS, cols - col);
            pattern->paint(&span);
            if (cell_is_float(part->type))
                store_floats(&span, pattern->is_fractional, part, row * part->stride + col);
            else
                store_values(&span, part, row * part->stride + col);
            if (colours)
                memcpy(colours + col, span.colours, span.count);
        }
    }
}
