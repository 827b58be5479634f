/* Least squares from running sums, so that any stretch of points is fitted in constant time. */
#ifndef HISTORY_SUMS_H
#define HISTORY_SUMS_H

/* Over points, with x the run and y the value. */
struct sums {
    double n, x, y, xx, xy, yy;
};

static inline struct sums sums_with(struct sums sums, double x, double y)
{
    return (struct sums){sums.n + 1,      sums.x + x,      sums.y + y,
                         sums.xx + x * x, sums.xy + x * y, sums.yy + y * y};
}

/* Of the points that `to` has beyond `from`. */
static inline struct sums sums_between(const struct sums *from, const struct sums *to)
{
    return (struct sums){to->n - from->n,   to->x - from->x,   to->y - from->y,
                         to->xx - from->xx, to->xy - from->xy, to->yy - from->yy};
}

/* Here x and y are means, and the products are taken around them. */
static inline struct sums sums_centred(struct sums sums)
{
    double n = sums.n, x = sums.x / n, y = sums.y / n;
    return (struct sums){n, x, y, sums.xx - n * x * x, sums.xy - n * x * y, sums.yy - n * y * y};
}

/* The squared residuals from a line through the means, for centred sums. */
static inline double squares_around(struct sums sums, double slope)
{
    return sums.yy - 2 * slope * sums.xy + slope * slope * sums.xx;
}

#endif
