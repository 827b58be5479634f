/* Measuring two programs in rounds until every case is decided or the budget is spent. */
#ifndef COMPARE_SAMPLING_H
#define COMPARE_SAMPLING_H

#include "gate.h"

/* One case, timed in one pair of fresh processes. */
struct paired_sample {
    struct attempt attempts[SIDES];
    double seconds[SIDES];
    double change;
};

/*
 * Fills a zeroed sample for the gate's case at `index`. No process may serve two rounds. It fails
 * only if the whole comparison cannot go on.
 */
typedef bool sample_fn(void *context, size_t round, size_t index, struct paired_sample *sample,
                       struct error *error);

bool sample_until_decided(struct gate *gate, sample_fn *take, void *context, struct error *error);

/* Shows progress on a terminal, and in a log now and then. */
__attribute__((format(printf, 2, 3))) void gate_progress(struct gate *gate, const char *format,
                                                         ...);
void gate_progress_undecided(struct gate *gate, double deadline);

/* Says of each case that is still undecided, and has no note, that the budget ran out. */
void gate_note_undecided(struct gate *gate, double budget);

/* A fair coin, for which side goes first. */
enum side random_side(void);

/*
 * The core for one-thread cases in this round. It changes from round to round, so that a core with
 * a busy neighbour, or a second gate on the same machine, spoils only some samples.
 */
const int *core_for_round(const struct gate *gate, size_t round);

#endif
