/*
 * Student's t distribution, for any positive degrees of freedom v.
 *
 * Its upper tail is half the regularised incomplete beta function I(x; v/2, 1/2) at
 * x = v / (v + t^2). The critical value comes from bisecting that tail.
 */
#include "stats.h"

#include <float.h>
#include <math.h>

enum { MOST_FREEDOM = 5000 };

/*
 * I(x; a, b) = x^a (1-x)^b / (a B(a, b)) * sum over n of (a+b)_n / (a+1)_n * x^n.
 * Every term is positive, so nothing cancels, and for x < (a+1) / (a+b) they fall from the start.
 */
static double beta_series(double x, double a, double b)
{
    double sum = 0;
    double term = 1;
    for (int n = 0; term > sum * DBL_EPSILON; n++) {
        sum += term;
        term *= x * (a + b + n) / (a + 1 + n);
    }
    double log_beta = lgamma(a) + lgamma(b) - lgamma(a + b);
    return exp(a * log(x) + b * log1p(-x) - log_beta) * sum / a;
}

static double upper_tail(double t, double freedom)
{
    double x = freedom / (freedom + t * t);
    /* Near t = 0, x is near 1 and the series is slow; its mirror image is then quick. */
    if (t < 1)
        return (1 - beta_series(1 - x, 0.5, freedom / 2)) / 2;
    return beta_series(x, freedom / 2, 0.5) / 2;
}

double student_critical(double tail, double freedom)
{
    /* The series takes as many terms. More would narrow an interval by under a thousandth. */
    freedom = fmin(freedom, MOST_FREEDOM);
    double low = 0;
    double high = 1;
    while (upper_tail(high, freedom) > tail)
        high *= 2;
    for (int halvings = 0; halvings < 48; halvings++) {
        double middle = (low + high) / 2;
        if (upper_tail(middle, freedom) > tail)
            low = middle;
        else
            high = middle;
    }
    return high;
}
