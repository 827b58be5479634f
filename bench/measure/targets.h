/* The cases behind the speed targets in docs/performance.md. */
#ifndef MEASURE_TARGETS_H
#define MEASURE_TARGETS_H

#include "plan.h"

void offer_targets(struct plan *plan);

#endif
