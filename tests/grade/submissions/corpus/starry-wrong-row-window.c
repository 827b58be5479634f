/* Wrong: it drops states 100 stars behind the most in the whole row. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    int most = 0;
    for (size_t col = 0; col < cols; col++)
        most = line[col].count ? MAX(most, line[col].states->multiplier) : most;
    for (struct square *square = line; square < line + cols; square++) {
        while (square->count && square->states[square->count - 1].multiplier < most - 100)
            square->count--;
    }
}
