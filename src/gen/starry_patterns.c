/* Starry Field's patterns. All but `extremes` and `bytes` are classic boards: digits and stars. */
#include "pattern.h"

enum { CERTAIN = 1 << 16 };

static void scatter_stars(struct span *span, int percent)
{
    uint16_t bits[SPAN_CELLS];
    span_noise(span, NOISE_KIND, bits);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = draw_below(bits[i], 100) < percent ? LODE_STAR : span->values[i];
}

static void starless(struct span *span)
{
    paint_random(span, 0, 10);
}

static void sparse(struct span *span)
{
    starless(span);
    scatter_stars(span, 1);
}

static void uniform(struct span *span)
{
    starless(span);
    scatter_stars(span, 10);
}

static void dense(struct span *span)
{
    starless(span);
    scatter_stars(span, 50);
}

static void constant(struct span *span)
{
    paint_all(span, 9);
}

/* A third each of stars, zeros and the largest number. */
static void extremes(struct span *span)
{
    static const int32_t squares[] = {0, LODE_STAR - 1, LODE_STAR};
    paint_random(span, 0, 3);
    for (size_t i = 0; i < span->count; i++)
        span->values[i] = squares[span->values[i]];
}

static void diagonal(struct span *span)
{
    starless(span);
    paint_diagonal(span, LODE_STAR);
}

/* A path can reach every multiplier up to the number of rows. */
static void stripe(struct span *span)
{
    starless(span);
    paint_column(span, span->whole->cols / 2, LODE_STAR);
}

/*
 * From left to right stars thicken from none to half the squares, while the largest digit falls
 * from 9 to 0. Score trades against multiplier everywhere, which leaves little to prune.
 */
static void gradient(struct span *span)
{
    uint16_t digit_bits[SPAN_CELLS];
    uint16_t star_bits[SPAN_CELLS];
    span_noise(span, NOISE_VALUE, digit_bits);
    span_noise(span, NOISE_KIND, star_bits);
    for (size_t i = 0; i < span->count; i++) {
        uint64_t across = (uint64_t)(span->first + i) * CERTAIN / span->whole->cols;
        int32_t digit = draw_below(digit_bits[i], (uint16_t)(10 - across * 10 / CERTAIN));
        span->values[i] = star_bits[i] < across / 2 ? LODE_STAR : digit;
    }
}

static void bytes(struct span *span)
{
    paint_random(span, 0, LODE_STAR);
    scatter_stars(span, 10);
}

const struct pattern starry_patterns[] = {
    {"uniform", .paint = uniform},
    {"constant", .paint = constant},
    {"extremes", .paint = extremes},
    {"diagonal", .paint = diagonal},
    {"stripe", .paint = stripe},
    {"starless", .paint = starless},
    {"sparse", .paint = sparse},
    {"dense", .paint = dense},
    {"gradient", .paint = gradient},
    {"bytes", .paint = bytes},
    {0},
};
