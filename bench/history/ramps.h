/* The last stage of change-point detection: finding where each drift begins and ends. */
#ifndef HISTORY_RAMPS_H
#define HISTORY_RAMPS_H

#include "pieces.h"

/* Sets `from` and `to` in each piece that slopes over only a part of its runs. */
void ramps_fit(const struct timeline *timeline, struct pieces *pieces);

#endif
