/* The roofs of the machine itself. The results keep the fastest time of each. */
#ifndef MEASURE_ROOFS_H
#define MEASURE_ROOFS_H

#include "cpu.h"
#include "run_state.h"

/* In both functions the caller has placed the threads. */

/* Reading from each level of cache and from memory, and arithmetic in each set and lane width. */
void roofs_measure_all(struct run *run, int threads);

/*
 * Adds and maxima a second, lane by lane, in lanes of 8 << width bits. Each call times them again,
 * so a slow period cannot lower the figure for good.
 */
double roofs_compute(struct run *run, enum isa isa, int width, int threads);

#endif
