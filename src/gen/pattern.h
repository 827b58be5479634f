/*
 * A pattern paints a span: a few hundred neighbouring cells of one row, or successive fish. It
 * works on small arrays of one type, which keeps each pattern a short loop that vectorises.
 *
 * What a pattern paints for a given seed is a promise: stored results name their input by it.
 */
#ifndef GEN_PATTERN_H
#define GEN_PATTERN_H

#include "gen.h"

enum { SPAN_CELLS = 512 };

struct span {
    const struct gen_spec *spec;
    size_t row;   /* 0 for fish */
    size_t first; /* the column, or index, of values[0] */
    size_t count;
    int32_t lowest; /* the range of the cell type */
    int32_t highest;
    int32_t values[SPAN_CELLS];
    uint8_t colours[SPAN_CELLS];
};

typedef void paint_fn(struct span *span);

/* A problem's patterns: painters[i] paints names[i]. */
struct pattern_set {
    const char *const *names;
    paint_fn *const *painters;
};

extern const struct pattern_set gold_patterns, fish_patterns, starry_patterns;

/* A cell has independent noise for each of these purposes. */
enum noise { NOISE_VALUE, NOISE_KIND, NOISE_SIGN };

/* 16 random bits for each cell of the span. */
void span_noise(const struct span *span, enum noise noise, uint16_t bits[SPAN_CELLS]);

/* Turns 16 random bits into a number below `bound`. No chance is off by more than 2^-16. */
static inline int32_t draw_below(uint16_t bits, uint16_t bound)
{
    return (int32_t)((uint32_t)bits * bound >> 16);
}

/* Sets each value to one of the `choices` numbers from `least` up, at random. */
void paint_random(struct span *span, int32_t least, uint16_t choices);

void paint_all(struct span *span, int32_t value);

/* Sets one column's value, if the span holds that column. */
void paint_column(struct span *span, size_t col, int32_t value);

/* Sets the cells of a diagonal that starts at the top left and bounces between the long sides. */
void paint_diagonal(struct span *span, int32_t value);

/* Each value is the type's lowest or its highest. */
void paint_extremes(struct span *span);

/* Each value is any that the type holds. */
void paint_full_range(struct span *span);

#endif
