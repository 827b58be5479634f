/*
 * Loop: 32-bit lanes
 * Tip: 16 bits
 * Next: down-16
 */
#define SCORE int32_t
#include "lines.h"
