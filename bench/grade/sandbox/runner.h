/* A child that is started when it is first needed, with room for whatever input comes. */
#ifndef GRADE_RUNNER_H
#define GRADE_RUNNER_H

#include "child.h"

/* All zero but for its spec. */
struct runner {
    struct sandbox_spec spec;
    struct arena arena;
    size_t room; /* in cells or fish */
    struct child child;

    /*
     * The work of all calls so far, in seconds. It is their CPU time, so that a busy machine gets
     * as far as an idle one on a budget, unless they mostly slept.
     */
    double effort;
};

/* Starts the child unless it runs. After a failure, here or in a call, the child has the reason. */
bool runner_start(struct runner *runner, lode_type type, size_t items);

bool runner_call(struct runner *runner, const struct input *input, enum guard_side side,
                 int threads);

/* The next call starts a new child. */
void runner_end(struct runner *runner);

#endif
