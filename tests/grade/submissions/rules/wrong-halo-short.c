/* Wrong: the halo is one place short. */
#define TILE 1024
#define DEPTH 32
#define HALO(reach) ((reach)*DEPTH - 1)
#include "tiles.h"
