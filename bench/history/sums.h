/* Least squares from running sums, so that any stretch of points is fitted in constant time. */
#ifndef HISTORY_SUMS_H
#define HISTORY_SUMS_H

#include "timeline.h"

/* Over points, with x the run and y the value. All but the count are weighted. */
struct sums {
    double count, weight, x, y, xx, xy, yy;
};

static inline struct sums sums_with(struct sums sums, const struct point *point)
{
    double w = point->weight, x = (double)point->run, y = point->value;
    return (struct sums){sums.count + 1,     sums.weight + w,     sums.x + w * x,
                         sums.y + w * y,     sums.xx + w * x * x, sums.xy + w * x * y,
                         sums.yy + w * y * y};
}

/* Of the points that `to` has beyond `from`. */
static inline struct sums sums_between(const struct sums *from, const struct sums *to)
{
    return (struct sums){to->count - from->count, to->weight - from->weight, to->x - from->x,
                         to->y - from->y,         to->xx - from->xx,         to->xy - from->xy,
                         to->yy - from->yy};
}

/* Here x and y are means, and the products are taken around them. */
static inline struct sums sums_centred(struct sums sums)
{
    double w = sums.weight, x = sums.x / w, y = sums.y / w;
    return (struct sums){sums.count,         w, x, y, sums.xx - w * x * x, sums.xy - w * x * y,
                         sums.yy - w * y * y};
}

/* The squared residuals from a line through the means, for centred sums. */
static inline double squares_around(struct sums sums, double slope)
{
    return sums.yy - 2 * slope * sums.xy + slope * slope * sums.xx;
}

#endif
