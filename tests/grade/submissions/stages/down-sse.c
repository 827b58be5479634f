/*
 * Loop: 128-bit vectors of 32-bit lanes
 * Tip: 256 bits
 * Next: down-32
 */
#define SCORE int32_t
#define SSE
#include "lines.h"
