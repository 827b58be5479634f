/* Wrong: the halo of a large tile is one place short. */
#define TILE 4096
#define DEPTH 128
#define HALO 127
#include "tiles.h"
