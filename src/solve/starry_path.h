/* The score of a Starry Field sweep that has just started, in sweep->best, and a path. */
#ifndef SOLVE_STARRY_PATH_H
#define SOLVE_STARRY_PATH_H

#include "starry_sweep.h"

lode_status starry_path(struct starry_sweep *sweep, size_t *path);

/* The most scratch that it adds to the sweep's. */
size_t starry_path_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board);

#endif
