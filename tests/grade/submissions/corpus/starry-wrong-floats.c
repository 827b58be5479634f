/* Wrong: a float cannot hold a tall board's score. */
#define SCORE float
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
}
