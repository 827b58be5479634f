/*
 * Loop: 32-bit lanes
 * Tip: none
 * Next: none
 */
#define SCORE int32_t
#define PRUNED
#include "planes.h"
