/* Wrong: a multiplier stops at 255. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    for (struct square *square = line; square < line + cols; square++) {
        if (square->count > 1 && square->states->multiplier > 255 &&
            square->states[1].multiplier == 255)
            keep_range(square, 1, square->count - 1);
        square->states->multiplier = MIN(square->states->multiplier, 255);
    }
}
