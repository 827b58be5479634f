/* Wrong: on wide grids, the last loop has no reduction. */
#define LEAST_WIDTH 6000
#define STEP_LOOP "omp for"
#define LAST_LOOP "omp for"
#include "team.h"
