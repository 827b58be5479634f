/* Wrong: the threads do not wait for each other between steps. */
#define SWEEP_RIGHT
#define LEAST_WIDTH 256
#define STEP_LOOP "omp for nowait"
#define LAST_LOOP "omp for reduction(max : best)"
#include "team.h"
