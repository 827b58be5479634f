/* Wrong: only the halo on the right is one place short. */
#define TILE 1536
#define DEPTH 32
#define LEFT_HALO 32
#define RIGHT_HALO 31
#define FIRST_BAND 1
#include "tiles.h"
