/* Generating a workload so that each page lands on the NUMA node of the thread that will read it.
 */
#ifndef MEASURE_FILL_H
#define MEASURE_FILL_H

#include "workload.h"

/* The bytes that a run lets itself take. */
size_t memory_budget(void);

#define NO_MEMORY_REASON "it does not fit in the memory available"

/* False if it takes more than `most_bytes`, or memory runs out. */
bool allocate_input(const struct workload *workload, size_t most_bytes, struct input *input);

/*
 * Fills an input from allocate_input() on a team of `threads`, with the same cells as `lode gen`.
 * Pages that were touched before are given up first, and so placed again.
 */
void fill_input(const struct workload *workload, struct input *input, int threads);

#endif
