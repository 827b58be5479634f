/* Starting the processes of a run, reading their output, and timing them to their ends. */
#ifndef HARNESS_WATCH_H
#define HARNESS_WATCH_H

#include "orphans.h"
#include "pair_run.h"
#include "system_load.h"

#include <signal.h>

struct watched_child {
    struct process process;
    int output_copy;        /* a file in memory, or -1 */
    double deadline, ended; /* the second is 0 while it runs */
    struct system_load load_at_start;
    size_t kept_errors;
    uint64_t written; /* bytes, to either stream */
};

struct watch {
    const struct pair *pair;
    const struct run_request *request;
    struct side_run *runs;
    struct watched_child children[SIDES];
    struct start_record *starts; /* for each side, in memory that the children share */
    int endings;                 /* is readable when a child has ended */
    sigset_t signals_before;
    struct orphans orphans;
};

/* It needs watch_close() even if it fails, which kills whatever still runs. */
bool watch_open(struct watch *watch, const struct pair *pair, const struct run_request *request,
                struct side_run runs[SIDES], struct error *error);
void watch_close(struct watch *watch);

bool watch_start(struct watch *watch, enum side side, struct error *error);

/* Fills the runs of the sides that were started. */
void watch_until_ended(struct watch *watch);

#endif
