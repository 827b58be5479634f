/* Which figure of a benchmark is followed, in what unit, and which way is better. */
#ifndef RECORD_METRIC_H
#define RECORD_METRIC_H

#include <stdbool.h>

/* What a counter of 0 is read as, so that it has a logarithm. No time is as small. */
#define COUNTER_ZERO 1e-30

static inline double figure_or_zero(double value)
{
    return value < 2 * COUNTER_ZERO ? 0 : value;
}

/* The metric of a result file that holds the largest resident size. */
#define PEAK_BYTES "peak_bytes"

enum { LONGEST_UNIT = 64 };

enum better { BETTER_UNKNOWN, BETTER_LESS, BETTER_MORE };

/* As the user asked for it. */
struct metric {
    const char *name;   /* a key of Google Benchmark's rows */
    enum better better; /* for the figures that do not say */
};

struct scale {
    const char *unit; /* NULL for a time, in seconds; "" for a counter */
    enum better better;
};

bool metric_is_time(const char *name);

/* For a unit of time, such as "ms" or "ns/op"; otherwise 0. */
double unit_seconds(const char *unit);

/* Such as "ops/s" or "bytes_per_second". "ms/s" is neither this nor a time. */
bool unit_is_rate(const char *unit);

bool scales_match(struct scale a, struct scale b);

/* 1 if a rise is for the worse, or else -1. */
static inline double scale_sign(struct scale scale)
{
    return scale.better == BETTER_MORE ? -1 : 1;
}

/* A change, which is the logarithm of a ratio, as a percentage. */
double change_percent(double change);

/* Likewise, but infinite where it would be all digits and no information. */
double shown_percent(double change);

/* Such as "1.23 ms" or "45.67 ops/s", safe to print. */
struct figure {
    char text[96];
};
struct figure format_figure(double value, struct scale scale);

#endif
