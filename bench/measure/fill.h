/* Generating a workload so that each page lands on the NUMA node of the thread that will read it.
 */
#ifndef MEASURE_FILL_H
#define MEASURE_FILL_H

#include "input.h"
#include "row.h"

/* Whether the generator has this workload. */
bool workload_check(const struct workload *workload, struct error *error);

/* The size of its input. A double, as a user may ask for more than size_t counts. */
double workload_bytes(const struct workload *workload);

/*
 * Fills an input from input_allocate() on a team of `threads`, with the same cells as `lode gen`.
 * Pages that were touched before are given up first, and so placed again.
 */
void workload_fill(const struct workload *workload, struct input *input, int threads);

#endif
