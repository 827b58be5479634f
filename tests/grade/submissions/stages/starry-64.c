/*
 * Loop: 64-bit lanes
 * Tip: 32 bits
 * Next: starry-32
 */
#define SCORE int64_t
#include "planes.h"
