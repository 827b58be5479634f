/*
 * Loop: 32-bit lanes
 * Tip: 16 bits
 * Next: right-16
 */
#define SCORE int32_t
#define SLAB 64
#define SHUFFLE
#include "lines.h"
