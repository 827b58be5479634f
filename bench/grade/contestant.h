/* A child that answers through the harness, watched against its limits: a submission or a rung. */
#ifndef GRADE_CONTESTANT_H
#define GRADE_CONTESTANT_H

#include "arena.h"
#include "failure.h"
#include "sandbox.h"

struct contestant {
    struct process process;
    pid_t pid;
    char proc[32]; /* its folder under /proc */
    int socket;
    bool frozen;
    double timeout;
    size_t memory_mib;
    int most_threads;
    struct contents output; /* of the latest call; NULL text when there is no child */
    struct failure failure; /* why the latest function here returned false */
};

/*
 * Each of these returns false once the child has failed, and by then has ended it. The job's
 * descriptors are filled in here.
 */
bool contestant_start(struct contestant *contestant, const struct sandbox *sandbox, struct job job,
                      const struct arena *arena, double timeout);

/* `seconds` is the wall time from the request to the reply. */
bool contestant_call(struct contestant *contestant, struct harness_request request,
                     struct harness_reply *reply, double *seconds);

/* Stops all its threads until the next call, so that it can neither work ahead nor hinder others.
 */
bool contestant_freeze(struct contestant *contestant);

bool contestant_is_running(const struct contestant *contestant);

/* Keeps the failure. Harmless on a zeroed contestant. */
void contestant_end(struct contestant *contestant);

#endif
