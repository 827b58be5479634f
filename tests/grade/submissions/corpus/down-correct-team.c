/* Correct: a barrier for each row, and a schedule that changes. */
#define LEAST_WIDTH 64
#define STEP_LOOP "omp for simd schedule(guided, 32)"
#define LAST_LOOP "omp for reduction(max : best) nowait"
#include "team.h"
