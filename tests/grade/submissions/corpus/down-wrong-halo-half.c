/* Wrong: the halo is half as wide as the tile is deep. */
#define TILE 2048
#define DEPTH 64
#define HALO 32
#include "tiles.h"
