/* Wrong: scores that lag by nearly a whole lane are clamped. */
#define KEEP 57000
#define LOWER(score, drop) MAX((score) - (drop), 0)
#include "rebased.h"
