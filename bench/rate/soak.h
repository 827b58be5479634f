/* The soak: rounds of the rate run for a given time, with their speed and clock as time goes by. */
#ifndef RATE_SOAK_H
#define RATE_SOAK_H

#include "plan.h"
#include "run_state.h"

/* Ends early at a wrong answer or Ctrl-C. */
bool soak_run(struct run *run, const struct plan *plan, double seconds, struct error *error);

#endif
