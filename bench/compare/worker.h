/*
 * The worker: a lode that waits, and times solves when a `lode compare` of any release asks.
 *
 * They exchange lines of words on the worker's standard input and output. Descriptor 3 is a file
 * that holds the inputs, so the worker needs no generator, and both sides read the very same pages.
 *
 *     worker:  lode-worker OLDEST NEWEST RELEASE     the range of protocols that it speaks
 *     gate:    use PROTOCOL
 *     worker:  ok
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
 * Protocol 2 adds two requests, either of which may follow a `load`:
 *
 *     gate:    path                                   solves also find the path
 *     gate:    batch COUNT                            the rows are COUNT grids, of equal height
 *
 * The range of scores then takes in what the last path earns. A batch's score is the sum of its
 * own.
 *
 * A protocol never changes, and every later release keeps speaking it, in both roles.
 */
#ifndef COMPARE_WORKER_H
#define COMPARE_WORKER_H

#include "error.h"

#define WORKER_GREETING "lode-worker"

enum { WORKER_PROTOCOL = 2, WORKER_INPUTS_DESCRIPTOR = 3 };

/* Serves requests until standard input ends. */
bool worker_serve(struct error *error);

#endif
