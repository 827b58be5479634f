/* Correct: the threads add to one total atomically. */
#define GUARD _Pragma("omp atomic")
#include "pieces.h"
