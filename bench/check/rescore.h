/* Scores a path by the rules alone. Each function is false if the path breaks them. */
#ifndef CHECK_RESCORE_H
#define CHECK_RESCORE_H

#include "lode.h"

#include <stdbool.h>

bool rescore_gold(const lode_grid *grid, lode_sweep sweep, const size_t *path, int64_t *score);

bool rescore_fishing(const lode_fish *fish, const size_t *caught, size_t count, int64_t *score);

bool rescore_starry(const lode_grid *board, const size_t *path, int64_t *score);

#endif
