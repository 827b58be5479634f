/* Wrong: the halo of a tile of decimal size is one place short. */
#define TILE 1000
#define DEPTH 50
#define HALO 49
#include "tiles.h"
