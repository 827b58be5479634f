/* Tells a real change of level from a streak of consecutive outliers. */
#ifndef HISTORY_STREAKS_H
#define HISTORY_STREAKS_H

#include "timeline.h"

/* Gives each streak the level of a neighbouring segment, and then marks the outliers. */
void streaks_dissolve(const struct timeline *timeline);

#endif
