/* Wrong: it keeps the states near the best, were the digits to come all average. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    for (struct square *square = line; square < line + cols; square++) {
        int best = 0;
        for (int i = 0; i < square->count; i++) {
            const struct state *a = square->states + i, *b = square->states + best;
            best = a->score - b->score > 7 * (int64_t)rows_left * (b->multiplier - a->multiplier)
                       ? i
                       : best;
        }
        int first = MAX(best - 40, 0);
        keep_range(square, first, MIN(best + 40, square->count) - first);
    }
}
