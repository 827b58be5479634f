/* Making one input, and turning the cases on it into rows. */
#ifndef MEASURE_CASE_GROUP_H
#define MEASURE_CASE_GROUP_H

#include "run_state.h"

/*
 * Adds a row to the run for each case. One that answers wrongly or lacks memory is left out
 * instead; false is for failures that end the run.
 */
bool case_group_measure(struct run *run, const struct bench_case *cases, size_t count,
                        struct error *error);

#endif
