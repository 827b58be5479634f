/*
 * The second stage of change-point detection: a piecewise linear fit, which keeps only the steps
 * and slopes that are statistically significant.
 */
#ifndef HISTORY_PIECES_H
#define HISTORY_PIECES_H

#include "sums.h"
#include "timeline.h"

#include <math.h>

/* A least-squares line through neighbouring points, without their outliers. */
struct piece {
    size_t first, last;  /* points */
    double weight;       /* of the points that it was fitted to */
    double centre, mean; /* of their runs, and of their values */
    double slope;        /* for each run; 0 unless the evidence demands one */
    double slope_weight; /* the variance of a run over that of the slope; infinite if it is flat */
    double slope_share;  /* of that weight, from its own points */
    double squares;      /* of its points' residuals */
    double from, to;     /* the runs between which it has that slope; outside them it is flat */
};

struct pieces {
    struct piece *items; /* from malloc */
    size_t count;
    double noise;       /* the deviation of a run of weight 1 from its piece */
    double correlation; /* of neighbours' deviations */
    double variance;    /* the noise's square, widened where neighbouring runs err alike */
    double freedom;
    double critical;               /* how many standard errors make a step */
    double cut_price, slope_price; /* in squared residuals */
};

/* Takes the points as levels_find() left them, and corrects each `level`. Fails only for memory. */
bool pieces_fit(const struct timeline *timeline, struct pieces *pieces);

void pieces_set_levels(const struct pieces *pieces, const struct timeline *timeline);

/* Takes centred sums. */
static inline struct piece piece_through(size_t first, size_t last, struct sums sums, double slope,
                                         double slope_weight)
{
    return (struct piece){
        .first = first,
        .last = last,
        .weight = sums.weight,
        .centre = sums.x,
        .mean = sums.y,
        .slope = slope,
        .slope_weight = slope_weight,
        .slope_share = sums.xx / slope_weight,
        .squares = squares_around(sums, slope),
        .from = -INFINITY,
        .to = INFINITY,
    };
}

/* How far a run is from the centre, counting only where the piece slopes. */
static inline double piece_reach(const struct piece *piece, double run)
{
    return fmin(fmax(run, piece->from), piece->to) - piece->centre;
}

static inline double piece_at(const struct piece *piece, double run)
{
    return piece->mean + piece->slope * piece_reach(piece, run);
}

#endif
