/*
 * A ratio is only as good as the likeness of the conditions on its two sides. So the cases on one
 * input, their baseline and their read roofs take turns, a repetition each:
 *
 *     verify    baseline  A  B  C
 *     round 1   baseline  A  B  C  roof
 *     round 2             A  B  C  roof        a slow case sits some rounds out
 *
 * A slow spell of the machine then costs each of them a repetition, which the median ignores.
 */
#ifndef MEASURE_ROUNDS_H
#define MEASURE_ROUNDS_H

#include "run_state.h"
#include "timed_case.h"

/* The cases that share one input. */
struct case_group {
    struct run *run;
    const struct workload *workload;
    const struct input *input;
    struct timed_case *cases;
    size_t count;
    struct timed_case *baseline;
    struct answer expected;
    size_t memory_left;
    struct error *error;
};

/* Both are false only for a failure that ends the run. A case that drops out is unverified. */

/* Solves once and verifies the answer. The baseline goes first. */
bool rounds_verify(struct case_group *group, struct timed_case *timed);

/* Verifies those of some cases that have not been tried, then times the verified ones in turn. */
bool rounds_run(struct case_group *group, struct timed_case **cases, size_t count);

#endif
