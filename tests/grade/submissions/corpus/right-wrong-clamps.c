/* Wrong: scores that lag by half a lane are clamped. */
#define SWEEP_RIGHT
#define KEEP 32767
#define LOWER(score, drop) MAX((score) - (drop), 0)
#include "rebased.h"
