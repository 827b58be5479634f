/*
 * Loop: 256-bit vectors of 16-bit lanes
 * Tip: 512 bits
 * Next: down-16-wide
 */
#define SCORE int32_t
#define NARROW
#include "lines.h"
