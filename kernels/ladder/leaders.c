/*
 * Fishing, rung 1: two leaders. The textbook looks through every colour's total for each fish. But
 * a fish extends the best total unless that ends in its own colour, and then the best of the rest.
 * So those two are all that matter, however many colours there are.
 */
#include "ladder.h"

static int64_t solve(const struct rung_call *call)
{
    int64_t best = 0, second = 0; /* catching nothing ends in no colour, so it is both */
    uint8_t colour = 0;           /* in which `best` ends, and `second` does not */
    for (size_t i = 0; i < call->rows; i++) {
        int32_t value = call->values[i];
        if (call->cells[i] == colour) {
            if (second + value > best)
                best = second + value;
        } else if (value > 0) {
            second = best;
            best += value;
            colour = call->cells[i];
        } else if (best + value > second) {
            second = best + value;
        }
    }
    return best;
}

const struct rung rung_leaders = {NULL, solve, .most_rows = SIZE_MAX};
