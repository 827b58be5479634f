/* Outliers, and the stairs that are no more than streaks of them. */
#ifndef HISTORY_STREAKS_H
#define HISTORY_STREAKS_H

#include "timeline.h"

/* Gives each such stair a neighbour's level, and marks the points that are far from theirs. */
void streaks_dissolve(const struct timeline *timeline);

#endif
