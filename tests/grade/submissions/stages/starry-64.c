/*
 * Loop: no vectors
 * Tip: 32-bit scores
 * Next: starry-32
 */
#define SCORE int64_t
#include "planes.h"
