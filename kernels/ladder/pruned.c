/*
 * Starry Field, rung 2: less work, and -mavx2. A state cannot win if another on its own square has
 * more stars and at least its score, since that one can follow it step for step. Dropping states
 * one by one would break up the vectors, so this drops the lowest planes once none of theirs can
 * win.
 */
#include "planes.h"

/* Looking costs about as much as a step, and the lowest plane changes slowly. */
enum { ROWS_A_LOOK = 8 };

/* Whether any state of a plane outscores all those above it. Adds the plane to those. */
static bool any_leads(const int32_t *restrict plane, int32_t *restrict best_above, size_t cols)
{
    int leads = 0;
    for (size_t col = 0; col < cols; col++) {
        leads |= plane[col] > best_above[col];
        best_above[col] = larger(best_above[col], plane[col]);
    }
    return leads;
}

static void drop_beaten_planes(struct planes *planes)
{
    size_t lowest_needed = planes->most;
    clear_line(planes->spare[0], planes->cols);
    for (size_t stars = planes->most + 1; stars-- > planes->fewest;) {
        if (any_leads(plane_of(planes, stars), planes->spare[0], planes->cols))
            lowest_needed = stars;
    }
    planes->fewest = lowest_needed;
}

static int64_t solve(const struct rung_call *call)
{
    struct planes planes = planes_start(call);
    for (size_t row = 0; row < call->rows; row++) {
        planes_step(&planes, call->cells + row * call->stride);
        if (row % ROWS_A_LOOK == ROWS_A_LOOK - 1)
            drop_beaten_planes(&planes);
    }
    return planes_best(&planes);
}

const struct rung rung_pruned = {planes_bytes, solve, .most_rows = PLANES_MAX_ROWS};
