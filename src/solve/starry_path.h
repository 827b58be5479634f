/* The score of a Starry Field game that has just started, in game->best, and a path. */
#ifndef SOLVE_STARRY_PATH_H
#define SOLVE_STARRY_PATH_H

#include "starry_game.h"

lode_status starry_path(struct starry_game *game, size_t *path);

/* The most scratch that it adds to the game's. */
size_t starry_path_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board);

#endif
