/*
 * A rate run: independent copies of the frozen cases, one on each of some hardware threads, all
 * running at once. They share no memory and never wait for each other while they are timed. The
 * score and the soak are made of its rounds, in which each case has one turn.
 */
#ifndef RATE_RATE_H
#define RATE_RATE_H

#include "copies.h"
#include "plan.h"
#include "run_state.h"

/* One case of the plan, and what its turns have measured. */
struct rate_case {
    const struct bench_case *of;
    size_t frozen; /* its index in frozen_cases */
    enum isa isa;
    struct sample *samples; /* from the pool of the results */
    size_t sample_count;
    double solves, read_roof;
    struct counter_reading counts[COUNTER_COUNT];
};

/* The copies of one thread count, and the cases that they run. */
struct rate {
    struct run *run;
    struct copy *copies;
    size_t copy_count;
    struct rate_case *cases;
    size_t case_count;
    size_t read_turns;
};

/* Takes the plan's cases that ask for `threads`. It fails if they would not fit in memory. */
bool rate_start(struct rate *rate, struct run *run, const struct plan *plan, int threads,
                struct error *error);

/* Pins the threads and makes their inputs, until rate_close(), which follows even a failure. */
bool rate_open(struct rate *rate, struct error *error);
void rate_close(struct rate *rate);

/*
 * Times one turn, and leaves each copy's part of it in the copy. A solve's time is the inverse of
 * the solves a second of all the copies. A wrong answer is recorded in the run, and voids the time.
 */
struct sample rate_turn(struct rate *rate, struct rate_case *timed);

/* Has the copies merely read the inputs of the cases from L3 and memory, each time in another way.
 */
void rate_read_roofs(struct rate *rate);

/* Each copy measures the clock of its core. */
void rate_read_clocks(struct rate *rate);

size_t rate_cores(const struct rate *rate);

/* Adds a row to the results for each case that has samples, and frees the rate. */
void rate_finish(struct rate *rate);

#endif
