/*
 * Gold Mine's patterns. Stripes are painted in both directions, so that either sweep meets them
 * lengthways. The stripe that lies across a sweep only adds about the same to every path.
 */
#include "pattern.h"

static void uniform(struct span *span)
{
    paint_random(span, 0, 10);
}

/* Scores grow as fast as the type allows. */
static void constant(struct span *span)
{
    paint_all(span, span->highest);
}

/* Neighbouring scores come to differ by the length of the diagonal times the largest cell. */
static void diagonal(struct span *span)
{
    paint_all(span, 0);
    paint_diagonal(span, span->highest);
}

/* Scores fall by the largest cell with each step away from the stripe. */
static void stripe(struct span *span)
{
    paint_all(span, span->row == span->whole->rows / 2 ? span->highest : 0);
    paint_column(span, span->whole->cols / 2, span->highest);
}

static void bytes(struct span *span)
{
    paint_random(span, 0, 256);
}

/* Two rival paths too far apart to merge, so a sweep never forgets how it started. */
static void edges(struct span *span)
{
    uniform(span);
    bool whole_row = span->row == 0 || span->row == span->whole->rows - 1;
    for (size_t i = 0; i < span->count; i++) {
        size_t col = span->first + i;
        if (whole_row || col == 0 || col == span->whole->cols - 1)
            span->values[i] = span->highest - span->values[i];
    }
}

static void rodinia(struct span *span)
{
    rodinia_digits(&span->rodinia, span->row * span->whole->cols + span->first, span->count,
                   span->values);
}

const struct pattern gold_patterns[] = {
    {"uniform", .paint = uniform, .is_fractional = true},
    {"constant", .paint = constant},
    {"extremes", .paint = paint_extremes},
    {"diagonal", .paint = diagonal},
    {"stripe", .paint = stripe},
    {"bytes", .paint = bytes, .is_fractional = true},
    {"edges", .paint = edges, .is_fractional = true},
    {"full-range", .paint = paint_full_range},
    {"rodinia", .paint = rodinia, .ignores_seed = true},
    {0},
};
