/* The CPUs that both sides are timed on. */
#ifndef COMPARE_CORES_H
#define COMPARE_CORES_H

#include "error.h"
#include "placement.h"

#include <stddef.h>

/* The fastest kind of core that this process may use, a core each before any SMT sibling. */
bool cores_plan(struct placement *plan, struct error *error);

/*
 * The core for one-thread cases in this round. It changes from round to round, so that a core with
 * a busy neighbour, or a second gate on the same machine, spoils only some samples.
 */
const int *cores_for_round(const struct placement *plan, size_t round);

/* For process_spec: the gate places threads, so OpenMP must not. */
extern const char *const cores_environment[];

#endif
