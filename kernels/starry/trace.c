/*
 * Reading a path back out of Starry Field states.
 *
 * A path whose end is known lies, n rows earlier, within n columns and n multipliers of that end.
 * So a small table, filled upwards from the end, says what each of those states can still gain.
 * The state whose score and gain add up to most is where the path came from.
 *
 * The table has one level for each row, counted up from the last, and a level has a plane for each
 * number of stars that a path may collect from that row on. Slot s of level n is column end - n +
 * s:
 *
 *     level 2    0 1 2 3 4
 *     level 1      0 1 2            slot s goes on to the slots s - 2, s - 1 and s
 *     level 0        0
 *
 * A negative gain marks that no path does so. It starts at LANE_MIN and rises as an unreached state
 * does in a tile, so the lanes that hold the scores hold the table too.
 */
#include "squares.h"

enum {
    BLOCK_COLS = BLOCK_BYTES / sizeof(lane),
    PITCH = 2 * DEEPEST_TILE + 2 * BLOCK_COLS,
    FENCE = LANES > 2 ? LANES : 2, /* slots that a level reads past those of the one below */
};

/* Only the slots from `first` up to `end` are on the board and in the cone. */
struct level {
    lane *gains;
    size_t planes;
    size_t first;
    size_t end;
};

static inline lane_mask within(size_t slot, size_t first, size_t end)
{
    const lanes slots = lanes_counting() + lanes_of((int64_t)slot);
    return lanes_greater(slots, lanes_of((int64_t)first - 1)) &
           lanes_greater(lanes_of((int64_t)end), slots);
}

static inline void fence(struct level level, size_t planes)
{
    const size_t first = level.first / LANES * LANES, end = round_up(level.end, LANES);
    for (lane *plane = level.gains; plane < level.gains + planes * PITCH; plane += PITCH) {
        UNROLL
        for (size_t i = 0; i < FENCE; i += LANES) {
            lanes_store(plane + first + i - FENCE, lanes_of(LANE_MIN));
            lanes_store(plane + end + i, lanes_of(LANE_MIN));
        }
    }
}

/* What lies past the last row: the end itself, as a slot that only the last row's can go on to. */
static struct level level_after(lane *gains)
{
    const struct level level = {gains, 1, 0, 1};
    lanes_store(gains, lanes_select(within(0, 0, 1), lanes_of(0), lanes_of(LANE_MIN)));
    fence(level, 1);
    return level;
}

static struct level fill_level(const lode_grid *rows, struct starry_place end, size_t index,
                               struct level below)
{
    const size_t planes = min_size(below.planes + 1, end.multiplier);
    struct level level = {below.gains + below.planes * PITCH, planes,
                          index - min_size(index, end.col),
                          min_size(2 * index + 1, rows->cols - end.col + index)};
    const lanes none = lanes_of(LANE_MIN);
    lanes highest = none;
    for (size_t slot = level.first / LANES * LANES; slot < level.end; slot += LANES) {
        const lanes square =
            load_squares(rows, rows->rows - 1 - index, (ptrdiff_t)(end.col + slot - index));
        const lane_mask star = lanes_equal(square, lanes_of(LODE_STAR));
        const lane_mask inside = within(slot, level.first, level.end);
        lanes gain = square * lanes_of((int64_t)end.multiplier), with_fewer = none, last = none;
        for (size_t stars = 0; stars < planes; stars++, gain -= square) {
            const lanes onward =
                stars < below.planes ? best_of_three(below.gains + stars * PITCH + slot - 2) : none;
            last = lanes_select(inside, lanes_select(star, with_fewer, onward + gain), none);
            lanes_store(level.gains + stars * PITCH + slot, last);
            with_fewer = onward;
        }
        highest = lanes_max(highest, last);
    }
    fence(level, planes);
    level.planes -= !mask_any(lanes_greater(highest, lanes_of(-1)));
    return level;
}

/* The state before the rows, `depth` above the end, whose score and gain add up to most. */
static struct starry_place best_start(const struct starry_state *before, struct starry_place end,
                                      size_t depth, struct level top, size_t cols)
{
    const size_t left = end.col - min_size(end.col, depth),
                 right = min_size(end.col + depth + 1, cols);
    struct starry_place start = end;
    lane best = -1;
    for (size_t col = left / LANES * LANES; col < right; col += LANES) {
        const struct starry_band band = starry_band_of(before, col / BLOCK_COLS);
        const size_t slot =
            col + depth - end.col; /* it wraps round if the vector starts before 0 */
        const lane_mask inside =
            within(0, left - min_size(left, col), min_size(right - col, LANES));
        for (size_t stars = 0; stars < top.planes; stars++) {
            const size_t multiplier = end.multiplier - stars;
            if (multiplier - band.low >= band.count)
                continue;
            const lanes score = lanes_load(
                (const lane *)starry_plane(before, band, multiplier - band.low) + col % BLOCK_COLS);
            const lanes gain = best_of_three(top.gains + stars * PITCH + (ptrdiff_t)slot - 2);
            const lane_mask real = inside & lanes_greater(score | gain, lanes_of(-1));
            const lanes total = lanes_select(real, score + gain, lanes_of(-1));
            if (!mask_any(lanes_greater(total, lanes_of(best))))
                continue;
            lane totals[LANES];
            lanes_store(totals, total);
            best = lanes_highest(total), start = (struct starry_place){col, multiplier};
            while (totals[start.col - col] != best)
                start.col++;
        }
    }
    return start;
}

void FOR_LANES(starry_trace)(const lode_grid *rows, const struct starry_state *before,
                             struct starry_place *place, size_t *path, void *scratch)
{
    const struct starry_place end = *place;
    const size_t depth = rows->rows;
    struct level levels[DEEPEST_TILE], below = level_after((lane *)scratch + PITCH);
    for (size_t index = 0; index < depth; index++)
        below = levels[index] = fill_level(rows, end, index, below);
    *place = best_start(before, end, depth, below, rows->cols);

    size_t slot = place->col + depth - end.col, stars = end.multiplier - place->multiplier;
    for (size_t index = depth; index-- > 0;) {
        const lane *gains = levels[index].gains + stars * PITCH + slot;
        const int64_t left = gains[-2], ahead = gains[-1], right = gains[0];
        slot -= (size_t)(right <= max_i64(left, ahead)) * (1 + (left > ahead));
        const size_t row = depth - 1 - index;
        path[row] = end.col + slot - index;
        stars -= cell_at(rows->cells, LODE_U8, row * rows->stride + path[row]) == LODE_STAR;
    }
}
