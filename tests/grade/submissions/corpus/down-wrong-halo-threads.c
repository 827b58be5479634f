/* Wrong: on wide grids each thread has one tile, whose halo is one short. */
#define TILE (WIDTH < 6000 ? WIDTH : (WIDTH - 1) / omp_get_max_threads() + 1)
#define DEPTH 40
#define HALO 39
#define THREADED 1
#include "tiles.h"
