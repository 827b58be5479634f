/*
 * Loop: 64-bit lanes
 * Tip: 32 bits
 * Next: down-32
 */
#define SCORE int64_t
#include "lines.h"
