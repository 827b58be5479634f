/*
 * Loop: vectors
 * Tip: none
 * Next: none
 */
#define SCORE int32_t
#define SLAB 64
#define SHUFFLE
#define NARROW
#define WIDEST
#include "lines.h"
