/* Wrong: the right halo of a very deep tile is one place short. */
#define TILE 1500
#define DEPTH 250
#define LEFT_HALO 250
#define RIGHT_HALO 249
#include "tiles.h"
