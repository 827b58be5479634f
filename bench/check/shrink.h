/* Makes a failing input small enough to work through by hand. */
#ifndef CHECK_SHRINK_H
#define CHECK_SHRINK_H

#include "input.h"

/* Whether the fault shows on this input, which has one packed case. */
typedef bool still_fails_fn(void *context, const struct input *candidate);

/*
 * Replaces `input`, one case that fails, by the simplest found that also fails: the last for which
 * `still_fails` was true. It drops rows, columns or fish, never to fewer than one, and moves values
 * and colours towards 0, so a classic board stays classic. It stops trying after `seconds`.
 */
void shrink_input(struct input *input, still_fails_fn *still_fails, void *context, double seconds);

#endif
