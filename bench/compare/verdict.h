/*
 * From samples to a verdict. A change is the logarithm of NEW's time over BASE's, so that twice as
 * slow and twice as fast lie equally far from 0.
 */
#ifndef COMPARE_VERDICT_H
#define COMPARE_VERDICT_H

#include "stats.h"

#include <stdbool.h>

enum verdict {
    VERDICT_INCONCLUSIVE, /* also every case that is still being measured */
    VERDICT_UNCHANGED,
    VERDICT_FASTER,
    VERDICT_SLOWER,
    /* The rest are not timed. */
    VERDICT_WRONG,   /* NEW gave a wrong answer */
    VERDICT_ERRORED, /* NEW reported an error, crashed or hung */
    VERDICT_MISSING, /* only BASE has it */
    VERDICT_NEW,     /* only NEW has it */
    VERDICT_SKIPPED, /* BASE failed, or neither side ran it */
    VERDICT_COUNT,
};
extern const char *const verdict_names[VERDICT_COUNT];

/* The chance that any interval of a whole run misses its true change. */
#define GATE_ALPHA 0.01

/* With fewer samples a side than this, their spread says too little to go on. */
enum { LEAST_SAMPLES = 5 };

struct finding {
    enum verdict verdict;
    double change;
    struct interval interval;
};

/* A change as a percentage of BASE's time. */
double change_percent(double change);

/* `threshold` is a percentage; `alpha` is the chance that this one interval may miss. */
struct finding judge(struct estimate change, double alpha, double threshold);

/* The changes seen so far in one case, one for each pair of fresh processes. */
struct changes {
    double *values;
    size_t count;
    size_t judged; /* the count at the last look */
    int looks;
};

/* False when out of memory. */
bool changes_add(struct changes *changes, double change);

/* Whether the count has reached the next planned look. */
bool changes_are_due(const struct changes *changes);

/* Judges at least one change. All the looks together miss with chance at most `alpha`. */
struct finding changes_look(struct changes *changes, double alpha, double threshold);

#endif
