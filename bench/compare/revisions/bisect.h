/* The search for the first slower commit. It keeps its own state, and never uses `git bisect`. */
#ifndef REVISIONS_BISECT_H
#define REVISIONS_BISECT_H

#include "revisions.h"

/* Like revisions_compare() on the two ends, but it measures again while that is inconclusive. */
bool bisect_compare_ends(struct revisions *revisions, struct gate *gate, struct error *error);

/*
 * Tells of that comparison on standard output, and searches if a case is slower. The outcome is
 * OUTCOME_FAIL if a commit was found, whose hash is then the last line.
 */
bool bisect(struct revisions *revisions, const struct gate *ends, enum gate_outcome *outcome,
            struct error *error);

#endif
