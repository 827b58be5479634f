/* Measuring one selection of two Google Benchmark programs, a step at a time, up to its verdicts.
 */
#ifndef COMPARE_BENCHMARK_MEASUREMENT_H
#define COMPARE_BENCHMARK_MEASUREMENT_H

#include "benchmark_survey.h"

/* What Google Benchmark runs for when it is not told. */
#define DEFAULT_MIN_TIME 0.5

/* A pair of runs takes this many times their min_time, with the rounds that find the iterations. */
#define PAIR_COST 3.9

/* What is known of one case, beside its slices' changes. */
struct evidence {
    struct finding slices;
    struct changes long_runs;
    double cost_gap; /* the least by which a slice's cost has missed the long run's, as a change */
};

struct measurement {
    struct gate *gate;
    struct selection selection;
    struct evidence *evidence; /* for each case of the selection */
    double alpha;              /* of each case */

    enum seating seating;
    enum seating quietest; /* that it may still move to */
    bool sleeps_untimed;   /* it sleeps, but not while it is timed */
    double slice_seconds;  /* the min_time of a slice */
    double long_seconds; /* and of a long run: DEFAULT_MIN_TIME or more leaves it to the program */
    size_t steps, long_steps;
    double spent; /* seconds */
};

/* False when out of memory. It needs measurement_finish() even then. */
bool measurement_start(struct measurement *measurement, struct gate *gate,
                       const struct selection *selection, double long_seconds);

/* The worst change so far of its undecided cases, where more is worse; NAN once all are decided. */
double measurement_suspicion(const struct measurement *measurement);

/* About how many seconds the next step will take. */
double measurement_step_cost(const struct measurement *measurement);

/* Runs both programs once. It fails only if the whole comparison cannot go on. */
bool measurement_step(struct measurement *measurement, struct error *error);

/* Gives the undecided cases a last look. */
void measurement_finish(struct measurement *measurement);

#endif
