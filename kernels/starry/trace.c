/*
 * Reading a path back out of Starry Field states.
 *
 * A path whose end is known lies, n rows earlier, within n columns and n multipliers of that end.
 * So a small table, filled upwards from the end, says what each of those states can still gain.
 * The state whose score and gain add up to most is where the path came from.
 */
#include "starry.h"

int64_t starry_score_at(const struct starry_state *state, size_t lane_bytes, size_t col,
                        size_t multiplier)
{
    const size_t byte = col * lane_bytes;
    const struct starry_band band = starry_band_of(state, byte / BLOCK_BYTES);
    if (multiplier < band.low || multiplier - band.low >= band.count)
        return -1;
    const void *lane = starry_plane(state, band, multiplier - band.low) + byte % BLOCK_BYTES;
    if (lane_bytes == sizeof(int16_t))
        return *(const int16_t *)lane;
    return lane_bytes == sizeof(int32_t) ? *(const int32_t *)lane : *(const int64_t *)lane;
}

struct starry_place starry_find(const struct starry_state *state, size_t lane_bytes, size_t cols,
                                int64_t score)
{
    struct starry_place found = {0, 0};
    const size_t block_cols = BLOCK_BYTES / lane_bytes;
    for (size_t col = state->first * block_cols; col < min_size(state->end * block_cols, cols);
         col++) {
        const struct starry_band band = state->bands[col * lane_bytes / BLOCK_BYTES];
        for (size_t multiplier = max_size(band.low, found.multiplier + 1);
             multiplier < band.low + band.count; multiplier++)
            if (starry_score_at(state, lane_bytes, col, multiplier) == score)
                found = (struct starry_place){col, multiplier};
    }
    return found;
}

/*
 * The table has one level per row, counted up from the last. A level has a plane for each number of
 * stars that a path may collect from that row on, and those have the columns within the level of
 * the end. A negative gain marks that no path does so.
 */
enum { MIDDLE = DEEPEST_TILE + 1, SLOTS = 2 * MIDDLE + 1, NO_PATH = -1 };

struct level {
    size_t planes;
    int64_t gains[DEEPEST_TILE + 2][SLOTS];
};

struct cone {
    const lode_grid *board;
    size_t bottom;
    struct starry_place end; /* its column has the slot MIDDLE */
    struct level *levels;
};

size_t starry_trace_bytes(size_t rows)
{
    return rows * sizeof(struct level);
}

struct span {
    size_t first;
    size_t end;
};

static struct span slots_of(const struct cone *cone, size_t level)
{
    return (struct span){MIDDLE - min_size(cone->end.col, level),
                         MIDDLE + min_size(cone->board->cols - cone->end.col, level + 1)};
}

static const uint8_t *squares_of(const struct cone *cone, size_t level, size_t slot)
{
    return grid_part(cone->board, cone->bottom - 1 - level, cone->end.col + slot - MIDDLE, 1, 1)
        .cells;
}

static int64_t best_of_three(const int64_t *middle)
{
    return max_i64(middle[0], max_i64(middle[-1], middle[1]));
}

/* A move can look two slots past those of its level. */
static void fence(int64_t *plane, struct span slots)
{
    plane[slots.first - 2] = plane[slots.first - 1] = NO_PATH;
    plane[slots.end] = plane[slots.end + 1] = NO_PATH;
}

static void fill_level(const struct cone *cone, size_t index)
{
    struct level *level = &cone->levels[index];
    const struct level *next = level - 1;
    const struct span slots = slots_of(cone, index);
    const uint8_t *squares = squares_of(cone, index, slots.first);
    int64_t with_fewer[SLOTS], highest = NO_PATH;
    for (size_t slot = slots.first; slot < slots.end; slot++)
        with_fewer[slot] = NO_PATH;
    size_t stars = 0;
    for (; stars <= next->planes && stars < cone->end.multiplier; stars++) {
        const int64_t multiplier = (int64_t)(cone->end.multiplier - stars);
        int64_t *gains = level->gains[stars];
        highest = NO_PATH;
        for (size_t slot = slots.first; slot < slots.end; slot++) {
            const int64_t square = squares[slot - slots.first];
            const int64_t onward =
                stars < next->planes ? best_of_three(next->gains[stars] + slot) : NO_PATH;
            const int64_t scored = (onward + square * multiplier) | -(int64_t)(onward < 0);
            const int64_t star = -(int64_t)(square == LODE_STAR);
            gains[slot] = (with_fewer[slot] & star) | (scored & ~star);
            with_fewer[slot] = onward;
            highest = max_i64(highest, gains[slot]);
        }
        fence(gains, slots);
    }
    level->planes = stars - (highest < 0);
}

static void fill_last_level(const struct cone *cone)
{
    struct level *level = cone->levels;
    const int64_t square = *squares_of(cone, 0, MIDDLE);
    level->planes = square == LODE_STAR ? 2 : 1;
    level->gains[0][MIDDLE] =
        square == LODE_STAR ? NO_PATH : square * (int64_t)cone->end.multiplier;
    level->gains[1][MIDDLE] = 0;
    fence(level->gains[0], slots_of(cone, 0));
    fence(level->gains[1], slots_of(cone, 0));
}

void starry_trace(const lode_grid *board, size_t top, size_t bottom,
                  const struct starry_state *before, size_t lane_bytes, struct starry_place *place,
                  size_t *path, void *scratch)
{
    const struct cone cone = {board, bottom, *place, scratch};
    const size_t levels = bottom - top;
    fill_last_level(&cone);
    for (size_t level = 1; level < levels; level++)
        fill_level(&cone, level);

    int64_t best = -1;
    const struct level *first = &cone.levels[levels - 1];
    const struct span starts = slots_of(&cone, levels);
    for (size_t stars = 0; stars < first->planes; stars++) {
        for (size_t slot = starts.first; slot < starts.end; slot++) {
            const struct starry_place start = {cone.end.col + slot - MIDDLE,
                                               cone.end.multiplier - stars};
            const int64_t gain = best_of_three(first->gains[stars] + slot);
            const int64_t score =
                gain < 0 ? -1 : starry_score_at(before, lane_bytes, start.col, start.multiplier);
            if (score >= 0 && score + gain > best)
                best = score + gain, *place = start;
        }
    }

    size_t slot = place->col + MIDDLE - cone.end.col,
           stars = cone.end.multiplier - place->multiplier;
    for (size_t level = levels; level-- > 0;) {
        const int64_t *gains = cone.levels[level].gains[stars];
        const int64_t gain = best_of_three(gains + slot);
        slot = gains[slot] == gain ? slot : gains[slot - 1] == gain ? slot - 1 : slot + 1;
        path[bottom - 1 - level] = cone.end.col + slot - MIDDLE;
        stars -= *squares_of(&cone, level, slot) == LODE_STAR;
    }
}
