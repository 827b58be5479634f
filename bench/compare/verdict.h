/*
 * From samples to a verdict. A change is the logarithm of NEW's time over BASE's, so that twice as
 * slow and twice as fast lie equally far from 0.
 */
#ifndef COMPARE_VERDICT_H
#define COMPARE_VERDICT_H

#include "metric.h"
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

/* The chance of a false alarm in a whole run, and that a case passes though it is clearly slower.
 */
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

/* `threshold` is a percentage; `alpha` is the chance that this one interval may miss. */
struct finding judge(struct estimate change, double alpha, double threshold);

/* What a case must meet. */
struct standard {
    double threshold; /* percent */
    double cases;     /* that share the risk of a false alarm */
};

/*
 * The verdict on a change, which spends a `share` of the case's risk. Any case can raise a false
 * alarm, so the cases divide that risk. But a slower case passes only by its own mistake, however
 * many others there are, so `unchanged` has the whole of GATE_ALPHA to itself.
 */
struct finding judge_case(struct estimate change, struct standard standard, double share);

/* The changes seen so far in one case, one for each pair of fresh processes. */
struct changes {
    double *values;
    size_t count;
    size_t judged; /* the count at the last look */
    int looks;
    bool costly; /* each costs so much time that the first look comes early */
};

/* False when out of memory. */
bool changes_add(struct changes *changes, double change);

/* Starts again from no samples. The looks so far still count against the alpha. */
void changes_clear(struct changes *changes);

/* Whether the count has reached the next planned look. */
bool changes_are_due(const struct changes *changes);

/* Their trimmed mean. There must be at least one. */
struct estimate changes_estimate(struct changes *changes);

/* Judges them. All the looks together spend at most `share` of the case's risk. */
struct finding changes_look(struct changes *changes, struct standard standard, double share);

#endif
