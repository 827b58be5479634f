/*
 * The first of three stages in change-point detection. It proposes where a timeline's level may
 * change, erring towards too many places, and marks the outliers.
 */
#ifndef HISTORY_LEVELS_H
#define HISTORY_LEVELS_H

#include "timeline.h"

/* Sets each point's `level` and `outlier`. It needs two points, and fails only for memory. */
bool levels_find(const struct timeline *timeline);

#endif
