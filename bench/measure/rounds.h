/*
 * A ratio is reliable only if both of its sides ran under the same conditions. So the cases on one
 * input, their baseline and their read roofs are interleaved, one repetition at a time:
 *
 *     pass 1    verify all, then  baseline  A  B  C  roof      next input ...
 *     pass 2                                A  B  C  roof      a slow case skips some rounds
 *
 * A shared machine can be slow for several seconds at a time. So a run makes several passes over
 * all its inputs, with a few rounds in each. A slow period then spoils a repetition or two of every
 * case, rather than all the repetitions of one case.
 */
#ifndef MEASURE_ROUNDS_H
#define MEASURE_ROUNDS_H

#include "run_state.h"
#include "timed_case.h"

/* The cases that share one input. */
struct case_group {
    struct run *run;
    const struct workload *workload;
    const struct input *input; /* the user's, or `generated` */
    struct input generated;    /* during a pass */
    size_t items, bytes;       /* of the input */
    struct timed_case *cases;
    size_t asked, count; /* of cases, without and with the baselines that nobody asked for */
    struct timed_case *baseline; /* NULL in a fresh process, which is told what to expect */
    struct answer expected;
    size_t memory_left;
    bool reported;
    struct error *error;
};

/* Both are false only for a failure that ends the run. A case that drops out is unverified. */

/* Solves once and verifies the answer. The baseline goes first. */
bool rounds_verify(struct case_group *group, struct timed_case *timed);

/* Verifies those of some cases that have not been tried, then runs a pass's rounds of them. */
bool rounds_run(struct case_group *group, struct timed_case **cases, size_t count, size_t pass);

/* Whether a case has a repetition to take by the end of a pass. */
bool rounds_are_due(const struct case_group *group, const struct timed_case *timed, size_t pass);

#endif
