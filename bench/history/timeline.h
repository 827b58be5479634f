/*
 * One case's times in one environment, and the statistics that find where they change.
 * docs/history.md has the method and its sources.
 */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H

#include <stdbool.h>
#include <stddef.h>

/* The fewest runs that make a level, and so the fewest in which a step can show. */
enum { SHORTEST_LEVEL = 3, SHORTEST_TIMELINE = 2 * SHORTEST_LEVEL };

/* Simulated or coarsely rounded times may not vary at all. They count as this noisy. */
#define LEAST_NOISE 0.001

/* Values are logarithms of the metric, so that a difference is a relative change. */
struct point {
    size_t run, environment;
    double value;
    double level;  /* what the value would be without noise */
    double noise;  /* the deviation of runs from their level, about this time */
    double weight; /* in least squares: 1 where the noise is that of the newest run */
    bool outlier;
};

struct timeline {
    struct point *points; /* oldest first */
    size_t count;
    double alpha;       /* the chance of a false report that each kind of test may take */
    double correlation; /* of neighbouring runs' noise, in the history's typical case */
};

#endif
