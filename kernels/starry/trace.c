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
    const size_t block_cols = BLOCK_BYTES / lane_bytes, lane = col % block_cols;
    const struct starry_band band = starry_band_of(state, col / block_cols);
    if (multiplier < band.low || multiplier - band.low >= band.count)
        return -1;
    const void *plane = starry_plane(state, band, multiplier - band.low);
    if (lane_bytes == sizeof(int16_t))
        return ((const int16_t *)plane)[lane];
    return lane_bytes == sizeof(int32_t) ? ((const int32_t *)plane)[lane]
                                         : ((const int64_t *)plane)[lane];
}

struct starry_place starry_find(const struct starry_state *state, size_t lane_bytes, size_t cols,
                                int64_t score)
{
    struct starry_place found = {0, 0};
    const size_t block_cols = BLOCK_BYTES / lane_bytes;
    for (size_t col = state->first * block_cols; col < min_size(state->end * block_cols, cols);
         col++) {
        const struct starry_band band = state->bands[col / block_cols];
        for (size_t multiplier = max_size(band.low, found.multiplier + 1);
             multiplier < band.low + band.count; multiplier++)
            if (starry_score_at(state, lane_bytes, col, multiplier) == score)
                found = (struct starry_place){col, multiplier};
    }
    return found;
}

/*
 * The table has one level per row, counted up from the last. Level n spans the columns within n of
 * the end, and for each the 0 to n + 1 stars that a path may collect from that square on.
 */
struct cone {
    const lode_grid *board;
    size_t bottom;
    struct starry_place end;
    int64_t *gains;
};

static size_t level_start(size_t level)
{
    /* The sum of (2n + 1)(n + 2) for n below `level`. */
    return level * (4 * level * level + 9 * level - 1) / 6;
}

size_t starry_trace_bytes(size_t rows)
{
    return level_start(rows) * sizeof(int64_t);
}

static int64_t *gains_at(const struct cone *cone, size_t level, size_t col)
{
    return cone->gains + level_start(level) + (col + level - cone->end.col) * (level + 2);
}

struct span {
    size_t first;
    size_t last;
};

static struct span columns_of(const struct cone *cone, size_t level)
{
    return (struct span){cone->end.col - min_size(cone->end.col, level),
                         min_size(cone->end.col + level, cone->board->cols - 1)};
}

/* The squares of a level that a move from `col` reaches. */
static struct span moves_from(const struct cone *cone, size_t level, size_t col)
{
    const struct span all = columns_of(cone, level);
    return (struct span){max_size(all.first, col - (col > 0)), min_size(all.last, col + 1)};
}

static void fill_square(const struct cone *cone, size_t level, size_t col)
{
    const int square = grid_at(cone->board, cone->bottom - 1 - level, col);
    const bool star = square == LODE_STAR;
    int64_t *gains = gains_at(cone, level, col);
    for (size_t stars = 0; stars < level + 2; stars++)
        gains[stars] = -1;
    if (level == 0) {
        gains[star] = 0;
    } else {
        const struct span moves = moves_from(cone, level - 1, col);
        for (size_t next = moves.first; next <= moves.last; next++) {
            const int64_t *onward = gains_at(cone, level - 1, next);
            for (size_t stars = 0; stars <= level; stars++)
                gains[stars + star] = max_i64(gains[stars + star], onward[stars]);
        }
    }
    for (size_t stars = 0; !star && stars < min_size(level + 1, cone->end.multiplier); stars++)
        if (gains[stars] >= 0)
            gains[stars] += square * (int64_t)(cone->end.multiplier - stars);
}

static size_t best_move(const struct cone *cone, size_t level, size_t col, size_t stars)
{
    const struct span moves = moves_from(cone, level, col);
    size_t best = moves.first;
    for (size_t next = moves.first + 1; next <= moves.last; next++)
        if (gains_at(cone, level, next)[stars] > gains_at(cone, level, best)[stars])
            best = next;
    return best;
}

void starry_trace(const lode_grid *board, size_t top, size_t bottom,
                  const struct starry_state *before, size_t lane_bytes, struct starry_place *place,
                  size_t *path, int64_t *scratch)
{
    const struct cone cone = {board, bottom, *place, scratch};
    const size_t levels = bottom - top;
    for (size_t level = 0; level < levels; level++) {
        const struct span columns = columns_of(&cone, level);
        for (size_t col = columns.first; col <= columns.last; col++)
            fill_square(&cone, level, col);
    }

    int64_t best = -1;
    const struct span starts = columns_of(&cone, levels);
    for (size_t col = starts.first; col <= starts.last; col++) {
        for (size_t stars = 0; stars <= levels && stars < cone.end.multiplier; stars++) {
            const size_t multiplier = cone.end.multiplier - stars;
            const int64_t score = starry_score_at(before, lane_bytes, col, multiplier);
            if (score < 0)
                continue;
            const size_t next = best_move(&cone, levels - 1, col, stars);
            const int64_t gain = gains_at(&cone, levels - 1, next)[stars];
            if (gain >= 0 && score + gain > best) {
                best = score + gain;
                *place = (struct starry_place){col, multiplier};
            }
        }
    }

    size_t col = place->col, stars = cone.end.multiplier - place->multiplier;
    for (size_t row = top; row < bottom; row++) {
        col = path[row] = best_move(&cone, bottom - 1 - row, col, stars);
        stars -= grid_at(board, row, col) == LODE_STAR;
    }
}
