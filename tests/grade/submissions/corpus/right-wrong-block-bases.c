/* Wrong: each 32 places share a base, as if neighbours' scores lay close together. */
#define SWEEP_RIGHT
#include "bases.h"
