/*
 * Fishing's patterns. In `runs`, `one-run`, `penalties` and `red-blue` the game remembers its past
 * for long or for ever, which defeats a kernel that starts a chunk from a guess.
 */
#include "pattern.h"

enum { CLASSIC_COLOURS = 3, RUN_LENGTH = 10000 };

static void random_colours(struct span *span, uint16_t colours)
{
    uint16_t bits[SPAN_CELLS];
    span_noise(span, NOISE_KIND, bits);
    for (size_t i = 0, count = span->count; i < count; i++)
        span->colours[i] = (uint8_t)draw_below(bits[i], colours);
}

/* Runs of `length` fish, whose colours go round in order. */
static inline void cycle_colours(struct span *span, size_t colours, size_t length)
{
    for (size_t i = 0; i < span->count; i++)
        span->colours[i] = (uint8_t)((span->first + i) / length % colours);
}

/* 1 to 9; where the type has a sign, a third of them are penalties. */
static void random_digits(struct span *span)
{
    paint_random(span, 1, 9);
    if (span->lowest == 0)
        return;
    uint16_t bits[SPAN_CELLS];
    span_noise(span, NOISE_SIGN, bits);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = draw_below(bits[i], 3) == 0 ? -span->values[i] : span->values[i];
}

static void uniform(struct span *span)
{
    random_colours(span, CLASSIC_COLOURS);
    random_digits(span);
}

static void constant(struct span *span)
{
    random_colours(span, CLASSIC_COLOURS);
    paint_all(span, span->highest);
}

static void extremes(struct span *span)
{
    random_colours(span, CLASSIC_COLOURS);
    paint_extremes(span);
}

/* Every fish is caught and has the largest value: no total grows faster. */
static void diagonal(struct span *span)
{
    cycle_colours(span, 256, 1);
    paint_all(span, span->highest);
}

/* The middle third has the largest value, so lanes that fit the start do not fit the whole. */
static void stripe(struct span *span)
{
    uniform(span);
    size_t third = span->whole->rows / 3;
    for (size_t i = 0; i < span->count; i++) {
        if (span->first + i >= third && span->first + i < span->whole->rows - third)
            span->values[i] = span->highest;
    }
}

static void colours256(struct span *span)
{
    random_colours(span, 256);
    random_digits(span);
}

static void runs(struct span *span)
{
    cycle_colours(span, CLASSIC_COLOURS, RUN_LENGTH);
    random_digits(span);
}

static void one_run(struct span *span)
{
    cycle_colours(span, 1, 1);
    random_digits(span);
}

static void alternating(struct span *span)
{
    cycle_colours(span, 2, 1);
    random_digits(span);
}

static void penalties(struct span *span)
{
    random_colours(span, CLASSIC_COLOURS);
    paint_random(span, -9, 9);
}

static void red_blue(struct span *span)
{
    cycle_colours(span, 2, 1);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = span->colours[i] ? -9 : 1;
}

static void full_range(struct span *span)
{
    random_colours(span, CLASSIC_COLOURS);
    paint_full_range(span);
}

const struct pattern fish_patterns[] = {
    {"uniform", .paint = uniform},
    {"constant", .paint = constant},
    {"extremes", .paint = extremes},
    {"diagonal", .paint = diagonal},
    {"stripe", .paint = stripe},
    {"colours256", .paint = colours256},
    {"runs", .paint = runs},
    {"one-run", .paint = one_run},
    {"alternating", .paint = alternating},
    {"penalties", .paint = penalties, .is_signed = true},
    {"red-blue", .paint = red_blue, .is_signed = true},
    {"full-range", .paint = full_range},
    {0},
};
