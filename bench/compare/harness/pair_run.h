/* Running the two programs once each, to their ends, and watching what they use. */
#ifndef HARNESS_PAIR_RUN_H
#define HARNESS_PAIR_RUN_H

#include "harness.h"

enum { KEPT_ERRORS = 4096 };

/* From the quietest way to run the two to the one that suits every program. */
enum pair_placement {
    /*
     * Both at once on one core, which the kernel gives to each in turn for a few milliseconds. So
     * they meet the same noise however long they run, and CPU time stands for wall time.
     */
    PLACED_TOGETHER,
    PLACED_IN_TURN,      /* on one core, one after the other */
    PLACED_ON_ALL_CORES, /* one after the other */
};

struct run_request {
    const char *const *arguments[SIDES], *const *environment; /* as for executable_spec() */
    bool prints_results[SIDES]; /* on standard output; otherwise it writes them to descriptor 3 */
    enum pair_placement placement;
    const int *core; /* unless they run on all */
    double timeout;
    double base_limit; /* if above 0: BASE goes first, and past these seconds both are given up */
};

struct side_run {
    struct process_status status;
    bool given_up;
    int results;                      /* a file in memory, or -1 */
    char errors[2 * KEPT_ERRORS + 1]; /* the end of its standard error */
    double main_seconds;              /* of CPU time, in its main thread */
    double other_seconds;             /* and in its other threads and processes */
    bool slept;                       /* for a noticeable part of its time */
};

/* Fails only if a program cannot start. Each run needs side_run_free() even then. */
bool pair_run(struct pair *pair, const struct run_request *request, struct side_run runs[SIDES],
              struct error *error);

void side_run_free(struct side_run *run);

#endif
