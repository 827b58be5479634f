/*
 * Loop: 16-bit lanes
 * Tip: none
 * Next: none
 */
#define SCORE int32_t
#define NARROW
#define WIDEST
#include "lines.h"
