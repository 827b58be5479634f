/* Wrong: the halo is half of what the steps can reach. */
#define TILE 2000
#define DEPTH 64
#define HALO(reach) ((reach)*DEPTH / 2)
#include "tiles.h"
