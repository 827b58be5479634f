/*
 * Loop: 32-bit lanes
 * Tip: fewer counts of stars
 * Next: starry-pruned
 */
#define SCORE int32_t
#include "planes.h"
