/* A best Gold Mine path across ranks, traced back through a sweep's checkpoints. */
#ifndef MPI_TRACE_H
#define MPI_TRACE_H

#include "halo.h"

/*
 * Collective, after a run that kept checkpoints and whose best was `score`. Every rank's `path`
 * receives the place of each step. It fails only when out of memory.
 */
bool trace_path(const struct sweep *sweep, lode_goal goal, int64_t score, size_t *path,
                struct error *error);

#endif
