/*
 * Loop: vectors
 * Tip: 512 bits
 * Next: right-16-wide
 */
#define SCORE int32_t
#define SLAB 64
#define SHUFFLE
#define NARROW
#include "lines.h"
