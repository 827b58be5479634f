/*
 * Loop: no vectors
 * Tip: transpose
 * Next: right-shuffle
 */
#define SCORE int32_t
#define SLAB 64
#include "lines.h"
