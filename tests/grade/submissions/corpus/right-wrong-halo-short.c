/* Wrong: the halo of a band of rows is one short. */
#define SWEEP_RIGHT
#define TILE 128
#define DEPTH 64
#define HALO 63
#include "tiles.h"
