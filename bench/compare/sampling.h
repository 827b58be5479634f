/* Measuring two programs in rounds until every case is decided or the budget is spent. */
#ifndef COMPARE_SAMPLING_H
#define COMPARE_SAMPLING_H

#include "gate.h"

/* One case, timed in one pair of fresh processes. */
struct sample {
    struct attempt attempts[SIDES];
    double seconds[SIDES];
    double change;
};

/*
 * Fills a zeroed sample for the gate's case at `index`. No process may serve two rounds. It fails
 * only if the whole comparison cannot go on.
 */
typedef bool sample_fn(void *context, size_t round, size_t index, struct sample *sample,
                       struct error *error);

bool sample_until_decided(struct gate *gate, sample_fn *take, void *context, struct error *error);

/* A fair coin, for which side goes first. */
enum side random_side(void);

enum side other_side(enum side side);

#endif
