/* Wrong: a square keeps 32 states from each end of its list. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    for (struct square *square = line; square < line + cols; square++) {
        if (square->count > 64)
            memmove(square->states + 32, square->states + square->count - 32,
                    32 * sizeof(struct state));
        square->count = MIN(square->count, 64);
    }
}
