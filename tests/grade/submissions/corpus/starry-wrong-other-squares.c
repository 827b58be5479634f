/* Wrong: a state far away, well ahead in both ways, beats all of a square's. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    struct state leader = {0, 0};
    for (size_t col = 0; col < cols; col++) {
        if (line[col].count && line[col].states[line[col].count - 1].score > leader.score)
            leader = line[col].states[line[col].count - 1];
    }
    for (struct square *square = line; square < line + cols; square++) {
        if (square->count && square->states->multiplier + 50 < leader.multiplier &&
            square->states[square->count - 1].score + 5000 < leader.score)
            square->count = 0;
    }
}
