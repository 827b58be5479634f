/* The last look at a timeline: where its drifts begin and end. */
#ifndef HISTORY_RAMPS_H
#define HISTORY_RAMPS_H

#include "pieces.h"

/* Bends sloping pieces. */
void ramps_fit(const struct timeline *timeline, struct pieces *pieces);

#endif
