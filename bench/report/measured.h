/* Positive figures with 95% intervals, worked in logarithms, where a ratio is a difference. */
#ifndef REPORT_MEASURED_H
#define REPORT_MEASURED_H

#include <math.h>
#include <stdbool.h>

/* The interval reaches `down` and `up` from the value's logarithm: infinitely, if it is unknown. */
struct measured {
    double value, down, up;
};

static inline struct measured measured_between(double value, double low, double high)
{
    return low > 0 && low <= value && value <= high
               ? (struct measured){value, log(value / low), log(high / value)}
               : (struct measured){value, INFINITY, INFINITY};
}

static inline bool has_interval(struct measured measured)
{
    return isfinite(measured.up);
}

static inline double low_end(struct measured measured)
{
    return measured.value * exp(-measured.down);
}

static inline double high_end(struct measured measured)
{
    return measured.value * exp(measured.up);
}

/* The ratio of two independent figures. */
static inline struct measured measured_over(struct measured top, struct measured bottom)
{
    return (struct measured){top.value / bottom.value, hypot(top.down, bottom.up),
                             hypot(top.up, bottom.down)};
}

#endif
