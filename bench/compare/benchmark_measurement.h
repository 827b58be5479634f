/* Measuring one selection of two Google Benchmark programs, a step at a time, up to its verdicts.
 */
#ifndef COMPARE_BENCHMARK_MEASUREMENT_H
#define COMPARE_BENCHMARK_MEASUREMENT_H

#include "benchmark_evidence.h"
#include "benchmark_survey.h"

/* What Google Benchmark runs for when it is not told. */
#define DEFAULT_MIN_TIME 0.5

/* A pair of runs takes this many times their min_time, with the rounds that find the iterations. */
#define PAIR_COST 3.9

struct measurement {
    struct gate *gate;
    struct selection selection;
    struct evidence *evidence; /* for each case of the selection */
    double alpha;              /* of each case */

    enum seating seating;
    enum seating quietest; /* that it may still move to */
    bool sleeps_untimed;   /* it sleeps, but not while it is timed */
    /* Each is a min_time. DEFAULT_MIN_TIME or more leaves that to the program. */
    double slice_seconds;
    double affordable; /* for the next long run; the caller keeps it up to date */
    double bearable;   /* for any, of a benchmark that takes far longer than its min_time */
    double longest;    /* so far */
    size_t steps;
    double
        overrun[2]; /* seconds by which the latest slice, and long run, took longer than foreseen */
    double spent;   /* seconds */
    double others_spent;      /* CPU seconds of other programs meanwhile */
    bool used_threads[SIDES]; /* in any run */
};

/* False when out of memory. It needs measurement_finish() even then. */
bool measurement_start(struct measurement *measurement, struct gate *gate,
                       const struct selection *selection);

/* The worst change so far of its undecided cases, where more is worse; NAN once all are decided. */
double measurement_suspicion(const struct measurement *measurement);

/* Whether it is undecided, and still needs its slices' verdict; or a long run. */
bool measurement_lacks_slices(const struct measurement *measurement);
bool measurement_lacks_long_run(const struct measurement *measurement);

/* About how many seconds the next step will take. */
double measurement_step_cost(const struct measurement *measurement);

/* Runs both programs once. It fails only if the whole comparison cannot go on. */
bool measurement_step(struct measurement *measurement, struct error *error);

/* Whether it starts threads, but had less than about two CPUs for them. */
bool measurement_was_cramped(const struct measurement *measurement);

/* Gives the undecided cases a last look. */
void measurement_finish(struct measurement *measurement);

#endif
