/*
 * Loop: no vectors
 * Tip: transpose
 * Next: right-shuffle
 */
#define SCORE int32_t
#define SLAB (1 << 20)
#include "lines.h"
