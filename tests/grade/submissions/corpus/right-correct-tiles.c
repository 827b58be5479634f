/* Correct: bands of rows with just enough halo. */
#define SWEEP_RIGHT
#define TILE 96
#define DEPTH 24
#define HALO 24
#include "tiles.h"
