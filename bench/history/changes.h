/* What there is to report of a timeline. */
#ifndef HISTORY_CHANGES_H
#define HISTORY_CHANGES_H

#include "metric.h"
#include "pool.h"
#include "stats.h"
#include "timeline.h"

#include <math.h>

enum change_kind {
    CHANGE_STEP,
    CHANGE_DRIFT,
    CHANGE_UNCONFIRMED, /* the newest runs are off, but too few to tell from outliers */
    CHANGE_KINDS,
};

struct change {
    enum change_kind kind;
    size_t from, to;          /* the last run at the old level, and the first at the new */
    double level;             /* the old one */
    double size;              /* the new one minus that */
    struct interval interval; /* of a step's size, with 95% confidence */
};

struct changes {
    struct change *items;
    size_t count;
};

/* Of neighbouring runs' noise, from a trial fit of a timeline that is long enough to judge. */
double changes_correlation(const struct timeline *timeline, struct pool *pool);

/*
 * Fits the timeline and adds its changes, leaving out those under `threshold` percent. Returns its
 * noise, or NAN if it is too short to judge. Lack of memory shows in the pool.
 */
double changes_find(const struct timeline *timeline, double threshold, struct pool *pool,
                    struct changes *changes);

#endif
