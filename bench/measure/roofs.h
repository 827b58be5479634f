/* The roofs of the machine itself. The result record keeps the fastest time of each. */
#ifndef MEASURE_ROOFS_H
#define MEASURE_ROOFS_H

#include "cpu.h"
#include "session.h"

/* In both functions the caller has placed the threads. */

/* Reading from each level of cache and from memory, and arithmetic in each set and lane width. */
void roofs_measure_all(struct session *session, int threads);

/* Adds and maxima a second, lane by lane, with these cpu_feature bits and lanes as wide as `type`.
 */
double roofs_compute(struct session *session, enum isa isa, lode_type type, int threads);

/*
 * The fewest lane operations that a cell or fish can take. A cell needs an add and the largest of
 * three, and two neighbours can share one of their two maxima. A fish needs a comparison of colours
 * and a maximum or an add.
 */
static inline double operations_per_item(lode_problem problem)
{
    return problem == LODE_FISHING ? 2 : 2.5;
}

#endif
