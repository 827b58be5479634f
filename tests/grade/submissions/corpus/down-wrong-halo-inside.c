/* Wrong: a tile is 2048 places with its halos, and those are one short. */
#define TILE (2048 - 2 * HALO)
#define DEPTH 48
#define HALO 47
#define FIRST_BAND 1
#include "tiles.h"
