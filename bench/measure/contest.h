/* Verifying and timing the cases that share one input. */
#ifndef MEASURE_CONTEST_H
#define MEASURE_CONTEST_H

#include "session.h"

/*
 * Adds a row to the session for each case. One that answers wrongly or lacks memory is left out
 * instead; false is for failures that end the run.
 */
bool contest_run(struct session *session, const struct plan_entry *cases, size_t count,
                 struct error *error);

#endif
