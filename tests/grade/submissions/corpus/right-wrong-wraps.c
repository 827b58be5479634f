/* Wrong: scores that lag wrap round. */
#define SWEEP_RIGHT
#define KEEP 57000
#define LOWER(score, drop) ((score) - (drop))
#include "rebased.h"
