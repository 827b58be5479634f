/* Tells slower code from the same code at a less favourable address. */
#ifndef COMPARE_LAYOUTS_H
#define COMPARE_LAYOUTS_H

#include "measurement.h"

/*
 * Measures again, in other layouts, the cases that are slower by a margin which layout could
 * explain. Where the programs cannot be linked again it warns instead. `all` has a measurement for
 * each group. It fails only if the comparison cannot go on.
 */
bool layouts_confirm(struct pair *pair, struct measurement *all, struct error *error);

#endif
