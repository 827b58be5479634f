/* A child that answers through the harness, watched against its limits: a submission or a rung. */
#ifndef GRADE_CHILD_H
#define GRADE_CHILD_H

#include "arena.h"
#include "failure.h"
#include "sandbox.h"

struct child {
    struct sandbox_spec spec;
    struct arena *arena;
    struct process process;
    pid_t pid;     /* of the program itself, where `process` may be bubblewrap */
    char proc[32]; /* its folder under /proc */
    int socket;
    bool frozen;
    bool describes_leak, is_sampled; /* as in a request */

    /* Of the latest call. */
    struct harness_reply reply;
    double seconds;         /* of wall time, from the request to the reply */
    struct contents output; /* NULL text when there is no child */
    struct failure failure; /* why a function here returned false */
};

/* Each of these three returns false once the child has failed, and by then has ended it. */
bool child_start(struct child *child, struct sandbox_spec spec, struct arena *arena);

/* The input lies flush against the guard zone on one side. OpenMP is told to use `threads`. */
bool child_call(struct child *child, const struct input *input, enum guard_side side, int threads);

/* Stops all its threads until the next call, so that it can neither work ahead nor hinder. */
bool child_freeze(struct child *child);

/* That all its threads have used since it started, or NaN. */
double child_cpu_seconds(const struct child *child);

/* Keeps the failure. Harmless on a zeroed child. */
void child_end(struct child *child);

#endif
