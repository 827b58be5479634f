/* Wrong: the halo of a strip is one column short. */
#define TILE 160
#define DEPTH 16
#define HALO 15
#include "planes.h"
