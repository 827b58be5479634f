/*
 * A pass in a process of its own, which has its own luck in where its code, stack and pages fall.
 * The child is this program again, and makes the same plan.
 */
#ifndef MEASURE_FRESH_PASS_H
#define MEASURE_FRESH_PASS_H

#include "rounds.h"

/* Runs the run's `pass_command`, and takes over the repetitions that it adds. */
bool fresh_pass_run(struct run *run, struct case_group *groups, size_t count, size_t pass,
                    struct error *error);

/* What that command does: it gets the run's timing, starts its groups, and serves the pass. */
bool fresh_pass_timing(struct timing_options *timing, struct error *error);
bool fresh_pass_serve(struct run *run, struct case_group *groups, size_t count,
                      struct error *error);

#endif
