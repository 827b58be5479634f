/*
 * Runs trials in a forked child, so that a crash or an endless loop is a result like any other.
 * The calling process must never have started an OpenMP team: libgomp does not survive the fork.
 */
#ifndef CHECK_ISOLATE_H
#define CHECK_ISOLATE_H

#include "trial.h"

/* Zeroed memory that a child's writes reach, or NULL. */
void *shared_new(size_t bytes);
void shared_free(void *memory, size_t bytes);

struct isolated {
    /* In the child. It leaves the result alone if all went right. */
    void (*work)(void *context, struct trial_result *result);
    void *context;
    bool silent; /* what the child writes to standard error is discarded */
    /* In the parent, a few times a second; may be NULL. */
    void (*show_progress)(const void *context);
};

struct trial_result isolate(struct isolated isolated);

/* In the child: it counts as stuck unless it ends, or calls this again, within `seconds`. */
void isolate_allow(unsigned seconds);

#endif
