/* Correct: it also drops each state that lies under the chord of its neighbours. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    for (struct square *square = line; square < line + cols; square++) {
        struct state *hull = square->states;
        int kept = 0;
        for (int i = 0; i < square->count; i++) {
            struct state state = hull[i];
            while (kept >= 2 && (hull[kept - 1].score - hull[kept - 2].score) *
                                        (hull[kept - 2].multiplier - state.multiplier) <=
                                    (state.score - hull[kept - 2].score) *
                                        (hull[kept - 2].multiplier - hull[kept - 1].multiplier))
                kept--;
            hull[kept++] = state;
        }
        square->count = kept;
    }
}
