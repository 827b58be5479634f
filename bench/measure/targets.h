/* The cases behind the speeds in docs/performance.md, and behind the speed targets. */
#ifndef MEASURE_TARGETS_H
#define MEASURE_TARGETS_H

#include "plan.h"

void offer_targets(struct plan *plan);

#endif
