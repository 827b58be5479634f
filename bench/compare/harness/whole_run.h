/* What the harnesses share that run a program whole, with the user's arguments alone. */
#ifndef HARNESS_WHOLE_RUN_H
#define HARNESS_WHOLE_RUN_H

#include "pair_run.h"

/* The seconds that BASE's first run may take by default. */
#define FIRST_RUN_TIMEOUT 300

/* A default budget has time for so many pairs of runs, however long they take. */
enum { LEAST_WHOLE_PAIRS = 12 };

/* Whether the program ended in good time, with this exit status. */
struct attempt whole_run_attempt(const struct run_request *request, const struct side_run *run,
                                 int status);

/* Runs BASE and then NEW from the originals, and sets the request's timeout by BASE's time. */
bool whole_run_first(struct pair *pair, struct run_request *request, struct side_run runs[SIDES],
                     struct error *error);

/*
 * Whether a program may run from a copy, given the CPU seconds of a run of the original and, unless
 * it is NULL, a run of the copy. Beside a copy are only links, which find and tar do not follow.
 */
bool whole_run_suits_copy(const struct executable *program, double original_seconds,
                          const struct side_run *copy);

/* A group of the gate's last `count` cases, for which a pair of runs takes `seconds`. */
void whole_run_add_group(struct pair *pair, size_t count, double seconds,
                         const struct side_run runs[SIDES], void *state);

/* A harness's profile(). `untimed` is the part of a pair's time that cannot be cut short. */
bool whole_run_profile(struct pair *pair, struct run_request request, double untimed,
                       struct profiled_run *profiled, struct error *error);

#endif
