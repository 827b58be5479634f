/* How noisy each run of a timeline is. A machine may be noisy for months, and then quiet. */
#ifndef HISTORY_NOISE_H
#define HISTORY_NOISE_H

#include "timeline.h"

/* Sets each point's `noise` and `weight`. It needs two points, and fails only for memory. */
bool noise_find(const struct timeline *timeline);

/* How many times its noise a run must be off to be an outlier. */
double outlier_reach(size_t runs);

#endif
