/* The score: the speed of the frozen cases against fixed times, on one thread and on all. */
#ifndef RATE_SCORE_H
#define RATE_SCORE_H

#include "plan.h"
#include "run_state.h"

/* Times the cases of frozen_offer(). The results get a score unless one of its cases is missing. */
bool score_run(struct run *run, const struct plan *plan, struct error *error);

/* Fills in that score from the rows, whose repetitions must be in the order of time. */
void score_compute(struct results *results);

#endif
