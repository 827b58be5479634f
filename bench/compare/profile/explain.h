/* Why a case is slower: the functions that gained the most time. */
#ifndef PROFILE_EXPLAIN_H
#define PROFILE_EXPLAIN_H

#include "measurement.h"

/*
 * Samples the worst of the slower cases, once all have their verdicts. It changes no verdict, and
 * cannot fail: a case's note, or a warning, says what went wrong.
 */
void explain_slower_cases(struct pair *pair, struct measurement *all);

#endif
