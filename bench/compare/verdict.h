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
    VERDICT_SKIPPED, /* BASE failed, or neither side could run it */
    VERDICT_COUNT,
};
extern const char *const verdict_names[VERDICT_COUNT];

/* The chance that any interval of a whole run misses its true change. */
#define GATE_ALPHA 0.01

/* "Unchanged" rules out this many thresholds. At 1, a change near the threshold never settles. */
#define RULED_OUT (5.0 / 3.0)

/* With fewer samples a side than this, their spread says too little to go on. */
enum { LEAST_SAMPLES = 5 };

struct finding {
    enum verdict verdict;
    double change;
    struct interval interval;
    double standard_error, freedom; /* of the change, as in struct estimate */
};

/* One with no change, and so with no interval. */
struct finding finding_untimed(enum verdict verdict);

/* A change as a percentage of BASE's time. */
double change_percent(double change);

/* Likewise, but infinite where it would be all digits and no information. */
double shown_percent(double change);

/* `threshold` is a percentage; `alpha` is the chance that this one interval may miss. */
struct finding judge(struct estimate change, double alpha, double threshold);

/* The changes seen so far in one case, one for each pair of fresh processes. */
struct changes {
    double *values;
    size_t count;
    size_t judged; /* the count at the last look */
    int looks;
    bool dear; /* each costs so much time that the first look comes early */
};

/* False when out of memory. */
bool changes_add(struct changes *changes, double change);

/* Starts again from no samples. The looks so far still count against the alpha. */
void changes_clear(struct changes *changes);

/* Whether the count has reached the next planned look. */
bool changes_are_due(const struct changes *changes);

/* Judges at least one change. All the looks together miss with chance at most `alpha`. */
struct finding changes_look(struct changes *changes, double alpha, double threshold);

#endif
