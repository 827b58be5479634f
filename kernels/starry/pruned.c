/*
 * Starry Field on the few planes that can still win.
 *
 * A row takes one vector of columns through every plane, so the squares, the gain and the plane
 * below stay in registers, and multiplier * number is a running sum.
 */
#define TILE_BLOCKS PRUNED_TILE_BLOCKS
#include "tile_tmpl.h"

/* Planes in one pass of the loop. Without vectors, a short loop gets a copy for stars. */
enum { AT_ONCE = LANES > 1 ? 4 : 1 };

/* A vector of columns on its way up through the planes. */
struct column {
    lane *scores;
    lanes gain;
    lanes below;
};

SPECIALISED void advance_planes(struct column *column, size_t count, lanes square, lane_mask star)
{
    UNROLL
    for (size_t i = 0; i < count; i++, column->scores += PITCH) {
        const lanes best = best_of_three(column->scores);
        lanes_store(column->scores, lanes_select(star, column->below, best + column->gain));
        column->below = best;
        column->gain += square;
        IN_REGISTER(column->gain);
    }
}

static bool advance_row(const lode_grid *board, struct planes planes, struct row_span span)
{
    const lanes unreached = lanes_of(LANE_MIN), low = lanes_of((int64_t)planes.low);
    lanes highest_above = unreached;
    for (size_t slot = span.first / LANES * LANES; slot < span.end; slot += LANES) {
        const lanes square = load_squares(board, span.row, span.origin + (ptrdiff_t)slot);
        const lane_mask star = lanes_equal(square, lanes_of(LODE_STAR));
        struct column column = {planes.first + slot, square * low, unreached};
        for (const lane *stop = column.scores + planes.count / AT_ONCE * AT_ONCE * PITCH;
             column.scores != stop;)
            advance_planes(&column, AT_ONCE, square, star);
        if (planes.count % AT_ONCE & 2)
            advance_planes(&column, 2, square, star);
        if (planes.count % AT_ONCE & 1)
            advance_planes(&column, 1, square, star);
        const lanes above = lanes_select(star, column.below, unreached);
        lanes_store(column.scores, above);
        highest_above = lanes_max(highest_above, above);
    }
    return mask_any(lanes_greater(highest_above, lanes_of(-1)));
}

/*
 * If the numbers still to come add up to F, a state ends with score + multiplier * F, plus an
 * amount that is the same for every state of its square. `leader` follows the highest multiplier
 * that is best for one F. It falls by F a plane, in place of the others rising, and so stays small.
 */
struct leader {
    lanes score;
    lanes index;
};

static inline void challenge(struct leader *leader, lanes sum, lanes score, lanes index)
{
    const lanes to_beat = lanes_max(leader->score - sum, lanes_of(0));
    leader->index = lanes_select(lanes_greater(to_beat, score), leader->index, index);
    leader->score = lanes_max(to_beat, score);
}

/*
 * The planes that can still win in the `cols` columns from `slot` on: from the leader for the
 * smallest F of an optimal path to the leader for the largest. docs/algorithms.md has the proof.
 */
static struct starry_band live_planes(const struct planes *planes, size_t slot, size_t cols,
                                      struct starry_suffix_limits limits)
{
    const int64_t low = (int64_t)planes->low;
    const lanes min_sum = lanes_of(low * limits.guaranteed_sum / (low + limits.max_stars));
    const lanes max_sum = lanes_of(limits.max_sum);
    lanes lowest = lanes_of(LANE_MAX), highest = lanes_of(-1);
    for (size_t col = 0; col < cols; col += LANES) {
        struct leader for_min = {lanes_of(0), lanes_of(-1)}, for_max = for_min;
        lanes index = lanes_of(0);
        for (size_t i = 0; i < planes->count; i++, index += 1) {
            const lanes score = lanes_load(plane_at(planes, i) + slot + col);
            challenge(&for_min, min_sum, score, index);
            challenge(&for_max, max_sum, score, index);
        }
        const lane_mask reached = lanes_greater(lanes_of((int64_t)(cols - col)), lanes_counting()) &
                                  lanes_greater(for_min.index, lanes_of(-1));
        lowest = lanes_min(lowest, lanes_select(reached, for_min.index, lowest));
        highest = lanes_max(highest, lanes_select(reached, for_max.index, highest));
    }
    return band_between(lanes_lowest(lowest), lanes_highest(highest));
}

const struct starry_lanes FOR_LANES(starry_pruned) = {
    sizeof(lane), DEPTH, advance, FOR_LANES(starry_prepass), FOR_LANES(starry_trace)};
