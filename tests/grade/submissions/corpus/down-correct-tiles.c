/* Correct: tiles of odd sizes on threads, with just enough halo. */
#define TILE 777
#define DEPTH 37
#define HALO 37
#define FIRST_BAND 1
#define THREADED (WIDTH > 2000)
#include "tiles.h"
