/* The first, generous look at a timeline: where its level may change, and which runs are outliers.
 */
#ifndef HISTORY_LEVELS_H
#define HISTORY_LEVELS_H

#include "timeline.h"

/* Sets each point's `level` and `outlier`. It needs two points, and fails only for memory. */
bool levels_find(const struct timeline *timeline);

#endif
