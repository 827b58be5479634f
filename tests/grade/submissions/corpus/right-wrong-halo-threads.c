/* Wrong: on large grids the threads' halos are one short. */
#define SWEEP_RIGHT
#define TILE (rows * cols < 3000000 ? WIDTH : (WIDTH - 1) / omp_get_max_threads() + 1)
#define DEPTH 32
#define HALO 31
#define THREADED 1
#include "tiles.h"
