/* Order statistics, trimmed means and their confidence intervals. */
#include "stats.h"

#include <math.h>
#include <stdlib.h>

/* The interquartile range of a normal distribution, in standard deviations. */
static const double NORMAL_QUARTILE_RANGE = 1.3489795003921634;

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double stats_quantile(double *values, size_t count, double fraction)
{
    qsort(values, count, sizeof *values, by_value);
    double place = fraction * (double)(count - 1);
    size_t below = (size_t)place;
    if (below + 1 >= count)
        return values[count - 1];
    return values[below] + (place - (double)below) * (values[below + 1] - values[below]);
}

double stats_median(double *values, size_t count)
{
    return stats_quantile(values, count, 0.5);
}

double stats_spread(double *values, size_t count)
{
    double median = stats_median(values, count);
    double range = stats_quantile(values, count, 0.75) - stats_quantile(values, count, 0.25);
    return median == 0 ? 0 : range / NORMAL_QUARTILE_RANGE / fabs(median);
}

/* The sum of squared deviations once every value is clamped to [low, high]. */
static double winsorised_squares(const double *values, size_t count, double low, double high)
{
    double mean = 0;
    for (size_t i = 0; i < count; i++)
        mean += fmin(fmax(values[i], low), high) / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double deviation = fmin(fmax(values[i], low), high) - mean;
        squares += deviation * deviation;
    }
    return squares;
}

struct estimate stats_trimmed_mean(double *values, size_t count, double trim)
{
    qsort(values, count, sizeof *values, by_value);
    size_t cut = (size_t)(trim * (double)count);
    double kept = (double)(count - 2 * cut);
    double sum = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];
    if (kept < 2)
        return (struct estimate){.value = sum};
    double squares = winsorised_squares(values, count, values[cut], values[count - cut - 1]);
    return (struct estimate){sum / kept, sqrt(squares / (kept * (kept - 1))), kept - 1};
}

struct estimate stats_difference(struct estimate from, struct estimate to)
{
    struct estimate difference = {.value = to.value - from.value};
    if (from.freedom <= 0 || to.freedom <= 0)
        return difference;
    double a = from.standard_error * from.standard_error;
    double b = to.standard_error * to.standard_error;
    double weight = a * a / from.freedom + b * b / to.freedom;
    difference.standard_error = sqrt(a + b);
    difference.freedom = weight > 0 ? (a + b) * (a + b) / weight : from.freedom + to.freedom;
    return difference;
}

struct interval stats_interval(struct estimate estimate, double alpha)
{
    if (estimate.freedom <= 0)
        return (struct interval){-INFINITY, INFINITY};
    double reach = student_critical(alpha / 2, estimate.freedom) * estimate.standard_error;
    return (struct interval){estimate.value - reach, estimate.value + reach};
}
