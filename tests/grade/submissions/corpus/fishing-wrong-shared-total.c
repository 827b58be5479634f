/* Wrong: the threads add to one total unguarded. */
#define GUARD
#include "pieces.h"
