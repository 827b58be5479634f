/* The score: a fixed set of cases, and their speeds against fixed times as one figure. */
#ifndef MEASURE_SCORE_H
#define MEASURE_SCORE_H

#include "plan.h"

/*
 * Scores are compared only within a version. It rises with any release that changes the cases,
 * their reference times, or the speed of a kernel that they run.
 */
enum { SCORE_VERSION = 1 };

void offer_score(struct plan *plan);

/* Fills in the score of finished results whose every repetition is a pass, if no case is missing.
 */
void score_compute(struct results *results);

#endif
