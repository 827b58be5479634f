/* Correct: strips on threads, with just enough halo. */
#define TILE 160
#define DEPTH 16
#define HALO 16
#include "planes.h"
