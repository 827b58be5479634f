/*
 * Fishing, rung 2: no branches. Colours come at random, so rung 1 spends most of its time on
 * branches that the CPU guessed wrong. gap.h works out every case, and picks one with a mask.
 */
#include "gap.h"

static int64_t solve(const struct rung_call *call)
{
    return play((struct gap_game){0}, call, 0, call->rows).best;
}

const struct rung rung_branchless = {NULL, solve, .most_rows = SIZE_MAX};
