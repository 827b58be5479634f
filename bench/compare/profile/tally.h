/* From the samples of some pairs of runs to the time that each function gained. */
#ifndef PROFILE_TALLY_H
#define PROFILE_TALLY_H

#include "harness/harness.h"

/* Stands for all the code without names that only one side has, such as a stripped program. */
#define UNNAMED_CODE "[unnamed code]"

/* Each time is a share of the case's time in BASE. */
struct function_time {
    const char *name; /* plain text; for another file without names, such as "[libc.so.6]" */
    double times[SIDES];
    double change;
    bool is_clear; /* the change stands out from the noise */
};

struct function_times {
    struct function_time *items; /* the largest gain first */
    size_t count;
};

/* Reads perf's file of these runs, in at most `seconds`. The result is in the pool. */
bool tally_functions(const struct pair *pair, const struct profiled_run *runs, size_t count,
                     const char *file, double seconds, struct function_times *functions,
                     struct pool *pool, struct error *error);

#endif
