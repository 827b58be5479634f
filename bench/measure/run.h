/* One run of `lode bench`: measuring a plan, in passes over its workloads, into results. */
#ifndef MEASURE_RUN_H
#define MEASURE_RUN_H

#include "plan.h"
#include "run_state.h"

/* Times the plan's cases until they are done or the user interrupts. */
bool run_plan(struct run *run, const struct plan *plan, struct error *error);

#endif
