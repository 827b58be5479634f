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
    paint_all(span, span->row == span->spec->rows / 2 ? span->highest : 0);
    paint_column(span, span->spec->cols / 2, span->highest);
}

static void bytes(struct span *span)
{
    paint_random(span, 0, 256);
}

/* Two rival paths too far apart to merge, so a sweep never forgets how it started. */
static void edges(struct span *span)
{
    uniform(span);
    bool whole_row = span->row == 0 || span->row == span->spec->rows - 1;
    for (size_t i = 0; i < span->count; i++) {
        size_t col = span->first + i;
        if (whole_row || col == 0 || col == span->spec->cols - 1)
            span->values[i] = span->highest - span->values[i];
    }
}

const struct pattern_set gold_patterns = {
    (const char *const[]){"uniform", "constant", "extremes", "diagonal", "stripe", "bytes", "edges",
                          "full-range", "rodinia", NULL},
    /* `rodinia` has no painter: its cells come from one sequence. */
    (paint_fn *const[]){uniform, constant, paint_extremes, diagonal, stripe, bytes, edges,
                        paint_full_range, NULL},
};
