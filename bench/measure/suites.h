/* The suites: which cases each offers to a plan. */
#ifndef MEASURE_SUITES_H
#define MEASURE_SUITES_H

#include "plan.h"

/* In the order of suite_names. */
enum suite {
    SUITE_QUICK,
    SUITE_LADDER,
    SUITE_CACHE,
    SUITE_SCALING,
    SUITE_PATTERNS,
    SUITE_FULL,
    SUITE_TARGETS,
    SUITE_SHAPES,
    SUITE_SCORE, /* these two run frozen kernels, and bench/rate has their cases */
    SUITE_SOAK,
};

extern const char *const suite_names[];

void suite_offer(struct plan *plan, enum suite suite);

/* The quick, ladder or scaling suite on the user's own workload; false for any other suite. */
bool suite_offer_on(struct plan *plan, enum suite suite, struct workload workload, lode_task task);

#endif
