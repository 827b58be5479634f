/* Running a pair's groups until every case is decided or the budget is spent. */
#ifndef COMPARE_SCHEDULER_H
#define COMPARE_SCHEDULER_H

#include "harness/harness.h"

/* Fails only if the comparison cannot go on. */
bool schedule(struct pair *pair, struct error *error);

#endif
