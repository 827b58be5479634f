/* The shapes suite: inputs of random size and cell type, which no kernel was tuned for. */
#ifndef MEASURE_SHAPES_H
#define MEASURE_SHAPES_H

#include "plan.h"

/* Draws the shapes from the seed among the plan's choices. */
void offer_shapes(struct plan *plan);

#endif
