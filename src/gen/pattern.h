/*
 * Seeded inputs, the same on every machine. A cell is a function of the seed and its place alone,
 * so any thread or rank can make any part by itself.
 *
 * A pattern paints a span: a few hundred neighbouring cells of one row, or successive fish. It
 * works on small arrays of one type, which keeps each pattern a short loop that vectorises.
 *
 * What a pattern paints for a given seed is a promise: stored results name their input by it.
 */
#ifndef GEN_PATTERN_H
#define GEN_PATTERN_H

#include "cells.h"
#include "rodinia.h"

#include <stdbool.h>

enum { SPAN_CELLS = 512 };

/* The whole case that is being painted. */
struct canvas {
    size_t rows;
    size_t cols;
    uint64_t seed;
};

struct span {
    const struct canvas *whole;
    size_t row;   /* 0 for fish */
    size_t first; /* the column, or index, of values[0] */
    size_t count;
    int32_t lowest; /* the range of the cell type */
    int32_t highest;
    int32_t values[SPAN_CELLS];
    uint8_t colours[SPAN_CELLS];
    struct rodinia rodinia; /* kept from span to span, as it is slow to start */
};

struct pattern {
    const char *name;
    void (*paint)(struct span *span);
    bool is_signed;     /* it always has negative values */
    bool is_fractional; /* a float gets a random fraction, from 0 to 1, added to its value */
    bool ignores_seed;  /* it is one fixed grid */
};

extern const struct pattern gold_patterns[], fish_patterns[], starry_patterns[];

/* Fills `part`, which lies at (top, left) of the whole, and unless NULL a colour for each row. */
void pattern_paint(const struct pattern *pattern, const struct canvas *whole, size_t top,
                   size_t left, const lode_grid *part, uint8_t *colours);

/* ---- Strokes that the patterns share ---- */

/* A cell has independent noise for each of these purposes. */
enum noise { NOISE_VALUE, NOISE_KIND, NOISE_SIGN, NOISE_FRACTION, NOISE_FINE_FRACTION };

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
