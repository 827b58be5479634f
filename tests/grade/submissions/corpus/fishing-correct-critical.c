/* Correct: the threads add to one total in turn. */
#define GUARD _Pragma("omp critical")
#include "pieces.h"
