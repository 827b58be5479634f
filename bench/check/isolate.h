/*
 * Runs trials in a forked child, so that a crash or an endless loop is a verdict like any other.
 * The calling process must never have started an OpenMP team: libgomp does not survive the fork.
 */
#ifndef CHECK_ISOLATE_H
#define CHECK_ISOLATE_H

#include "trial.h"

/* Zeroed memory that a child's writes reach, or NULL. */
void *shared_new(size_t bytes);
void shared_free(void *memory, size_t bytes);

/* Leaves the verdict alone if all went right. */
typedef void isolated_fn(void *context, struct verdict *verdict);

/* Runs `work` in a child and waits for it. `silent` discards what it writes to standard error. */
struct verdict isolate(isolated_fn *work, void *context, bool silent);

/* In the child: it counts as stuck unless it ends, or calls this again, within `seconds`. */
void isolate_allow(unsigned seconds);

#endif
