/* Wrong: the right halo of a very wide tile is one place short. */
#define TILE 6000
#define DEPTH 50
#define LEFT_HALO 50
#define RIGHT_HALO 49
#include "tiles.h"
