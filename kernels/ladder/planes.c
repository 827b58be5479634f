/*
 * Starry Field, rung 1: the planes of planes.h, in loops that the compiler vectorises. Scores have
 * 32 bits, and a plane is not touched until some path has reached it.
 *
 * This file is built with no -m flag, so on x86-64 it runs in four SSE2 lanes.
 */
#include "planes.h"

static int64_t solve(const struct rung_call *call)
{
    struct planes planes = planes_start(call);
    for (size_t row = 0; row < call->rows; row++)
        planes_step(&planes, call->cells + row * call->stride);
    return planes_best(&planes);
}

const struct rung rung_planes = {planes_bytes, solve, .most_rows = PLANES_MAX_ROWS};
