/*
 * The worker: a lode that waits, and times solves when a `lode compare` of any release asks.
 *
 * They exchange lines of words on the worker's standard input and output. Descriptor 3 is a file
 * that holds the inputs, so the worker needs no generator, and both sides read the very same pages.
 *
 *     worker:  lode-worker PROTOCOL PROTOCOL RELEASE
 *     gate:    load NAME PROBLEM SWEEP TYPE ROWS COLS OFFSET KERNEL CPU...
 *     worker:  ok
 *     gate:    run UNTIMED TIMED
 *     worker:  ok NANOSECONDS LOWEST_SCORE HIGHEST_SCORE
 *
 * `load` names packed cells at a page-aligned OFFSET. Fishing has ROWS values there, followed by
 * ROWS colours. The solve gets one thread for each CPU. `run` solves UNTIMED + TIMED times, and
 * gives the time of the TIMED ones together, and the range of all the scores. Any request may
 * instead be answered with "unsupported WHY" or "error WHY". The worker ends with its input.
 *
 * Either of two more requests may follow a `load`:
 *
 *     gate:    path                                   solves also find the path
 *     gate:    batch COUNT                            the rows are COUNT grids, of equal height
 *
 * The range of scores then takes in what the last path earns. A batch's score is the sum of its
 * own.
 *
 * A request never changes its meaning, and a worker answers one that it does not know with
 * "unsupported unknown request". `use PROTOCOL` does nothing.
 */
#ifndef COMPARE_WORKER_H
#define COMPARE_WORKER_H

#include "error.h"

#define WORKER_GREETING "lode-worker"
#define WORKER_UNKNOWN "unknown request"

enum { WORKER_PROTOCOL = 1, WORKER_INPUTS_DESCRIPTOR = 3 };

/* Serves requests until standard input ends. */
bool worker_serve(struct error *error);

#endif
