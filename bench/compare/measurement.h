/* Measuring one group of cases, a run at a time, up to their verdicts. */
#ifndef COMPARE_MEASUREMENT_H
#define COMPARE_MEASUREMENT_H

#include "evidence.h"
#include "harness/harness.h"

struct measurement {
    struct pair *pair;
    struct case_group *group;
    struct evidence *evidence;     /* for each case of the group */
    struct paired_sample *samples; /* likewise, of the latest run */
    /* All in seconds. */
    double slice;
    double longest;    /* long run so far */
    double affordable; /* what the next long run may cost; the scheduler keeps it up to date */
    double overrun[2]; /* by which the latest slice, and long run, took longer than foreseen */
    double spent;
};

/* False when out of memory. It needs measurement_free() even then. */
bool measurement_start(struct measurement *measurement, struct pair *pair,
                       struct case_group *group);
void measurement_free(struct measurement *measurement);

static inline struct gate_case *measurement_case(const struct measurement *measurement,
                                                 size_t index)
{
    return &measurement->pair->gate->cases[measurement->group->first + index];
}

bool measurement_is_undecided(const struct measurement *measurement);

/* The worst change so far of its undecided cases, where more is worse; NAN without any. */
double measurement_worst_change(const struct measurement *measurement);

/* Whether it is undecided, and still needs its slices' verdict; or a long run. */
bool measurement_lacks_slices(const struct measurement *measurement);
bool measurement_lacks_long_run(const struct measurement *measurement);

/* About how many seconds the next step will take. */
double measurement_step_cost(const struct measurement *measurement);

/* Makes the run that is needed next, and weighs it. It fails only if nothing can go on. */
bool measurement_step(struct measurement *measurement, struct error *error);

/* Of the runs that gave a case its verdict. Shorter ones may not meet what is slower. */
struct run_length measurement_deciding_length(const struct measurement *measurement, size_t index);

/* Only fills `samples`. */
enum run_end measurement_run(struct measurement *measurement, struct run_length length,
                             struct error *error);

/* Gives the undecided cases a last look. */
void measurement_conclude(struct measurement *measurement);

#endif
