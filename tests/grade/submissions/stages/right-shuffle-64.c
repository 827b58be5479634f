/*
 * Loop: 64-bit lanes
 * Tip: 32 bits
 * Next: right-shuffle
 */
#define SCORE int64_t
#define SLAB 64
#define SHUFFLE
#include "lines.h"
