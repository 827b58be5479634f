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
#ifndef MEASURE_HEAT_H
#define MEASURE_HEAT_H

#include "contender.h"
#include "read_roof.h"
#include "session.h"

struct entrant {
    struct contender contender;
    bool hidden; /* a baseline that nobody asked for: timed for the ratio, but not a row */
    bool tried;
    bool verified; /* and not dropped since */
    size_t repetitions;
    const char *kernel_used;
    int threads_used;
    char *cpus;
    struct read_roof *roof; /* its own, or that of an earlier entrant on as many threads */
    struct read_roof own_roof;
    double compute_roof;
};

struct contest {
    struct session *session;
    const struct workload *workload;
    const struct input *input;
    struct entrant *entrants;
    size_t count;
    struct entrant *baseline;
    int64_t *expected;
    size_t memory_left;
    struct error *error;
};

/* Both are false only for a failure that ends the run. An entrant that drops out is unverified. */

/* Solves once and judges the answer. The baseline goes first. */
bool heat_verify(struct contest *contest, struct entrant *entrant);

/* Verifies those that have not been tried, then times the verified ones in turn. */
bool heat_run(struct contest *contest, struct entrant **heat, size_t count);

#endif
