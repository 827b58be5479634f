/* One run of `lode bench`: measuring a plan, workload by workload, into a result record. */
#ifndef MEASURE_SESSION_H
#define MEASURE_SESSION_H

#include "input.h"
#include "plan.h"
#include "results.h"
#include "table.h"

/* How long to time each case. */
struct pace {
    size_t repetitions;  /* 0 lets the speed of the case decide */
    uint64_t iterations; /* in a repetition; 0 for as many as fill `seconds` */
    double seconds;
    double warm_up_seconds;
};

enum { DEFAULT_REPETITIONS = 9 }; /* the fewest for the U test of Google Benchmark's compare.py */
#define DEFAULT_REPETITION_SECONDS 0.02

struct session {
    struct crew *crew;
    struct pace pace;
    const struct input *file; /* the user's input, or NULL to generate each workload */
    bool cache_roofs;         /* whether to measure the roofs of the machine as a whole */
    struct table table;
    struct results results;
    size_t wrong_answers;
};

/* Times the plan's cases until they are done or the user interrupts. */
bool session_run(struct session *session, const struct plan *plan, struct error *error);

/* Records that a case was not timed, and why. */
void session_leave_out(struct session *session, const char *name, const char *reason);

#endif
