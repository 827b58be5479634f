/* Correct: the halo is the depth times the reach. */
#define TILE 1500
#define DEPTH 48
#define HALO(reach) ((reach)*DEPTH)
#include "tiles.h"
