/*
 * Statistics for timings. Timings have a long slow tail, so these lean on order rather than on
 * every value. Functions that take `double *` sort the values in place. Counts are at least 1.
 */
#ifndef SUPPORT_STATS_H
#define SUPPORT_STATS_H

#include <stddef.h>

/* The value that a `fraction` of the sample lies below, interpolated as NumPy does by default. */
double stats_quantile(double *values, size_t count, double fraction);

double stats_median(double *values, size_t count);

/*
 * The interquartile range over the median, scaled so that for normal data it estimates the
 * coefficient of variation: 0.02 reads as "give or take 2%". It is 0 when the median is 0.
 */
double stats_spread(double *values, size_t count);

/* A measured value whose error follows Student's t. With no `freedom` the error is unknown. */
struct estimate {
    double value;
    double standard_error;
    double freedom;
};

/*
 * The mean without the `trim` share (under 0.5, rounded down) of values at each end, with Yuen's
 * standard error. A trim of 0 gives the ordinary mean and its error.
 */
struct estimate stats_trimmed_mean(double *values, size_t count, double trim);

/* `to` minus `from`, for independent samples, with Welch's degrees of freedom. */
struct estimate stats_difference(struct estimate from, struct estimate to);

struct interval {
    double low;
    double high;
};

/* Misses the true value with probability `alpha`, half on each side. Infinite without freedom. */
struct interval stats_interval(struct estimate estimate, double alpha);

/* The t that Student's distribution exceeds with probability `tail`, which lies in (0, 0.5]. */
double student_critical(double tail, double freedom);

#endif
