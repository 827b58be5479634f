/* Wrong: tiles are taller than the timed grid, and their halo is too thin. */
#define SWEEP_RIGHT
#define TILE 1024
#define DEPTH 64
#define HALO 60
#include "tiles.h"
