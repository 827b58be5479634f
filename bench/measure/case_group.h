/* Making one input, once for each pass, and turning the cases on it into rows. */
#ifndef MEASURE_CASE_GROUP_H
#define MEASURE_CASE_GROUP_H

#include "rounds.h"

/* False when out of memory. The group must not move, and needs case_group_free() even then. */
bool case_group_start(struct case_group *group, struct run *run, const struct bench_case *cases,
                      size_t count, struct error *error);

/*
 * Takes the repetitions that are due in a pass, after verifying the cases in the first. One that
 * answers wrongly or lacks memory is left out; false is for failures that end the run. Between
 * passes a group holds neither input nor scratch memory.
 */
bool case_group_pass(struct case_group *group, size_t pass);

/* Adds a row to the run for each case that has been timed, unless it has done so already. */
void case_group_report(struct case_group *group);

void case_group_free(struct case_group *group);

#endif
