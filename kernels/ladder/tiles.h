/* The tile of rung 6, which rung 7 hands to threads. tiles.c explains it. */
#ifndef KERNELS_LADDER_TILES_H
#define KERNELS_LADDER_TILES_H

#include "ladder.h"

/* Two 16-bit lines of a tile take 17 KiB, about half of a first-level cache. */
enum { TILE_ROWS = 64, TILE_COLS = 4096 };

/*
 * `above` is the whole line of scores just before row `top`. This writes to `below` the scores
 * TILE_ROWS rows later, or at the last row, for at most TILE_COLS columns from `first` on.
 */
void advance_tile(const struct rung_call *call, size_t top, size_t first, size_t cols,
                  const int32_t *above, int32_t *below);

#endif
