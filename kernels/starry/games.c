/*
 * Starry Field with a whole board in each lane, for batches of small ones. simd/games.h transposes
 * the squares, and a row is then the recurrence of starry.h on vectors, with nothing pruned. There
 * is a plane for each multiplier that any of the boards has reached.
 *
 * A path with k stars has rows - k numbers, none multiplied by more than k + 1. That is at most
 * (rows + 1)^2 / 4 times the largest number. An unreached state starts at LANE_MIN with a
 * multiplier that some path had by that row, so it gains no more, and stays negative if the lanes
 * hold that.
 */
#include "simd/games.h"
#include "starry.h"

starry_games_fn FOR_CELLS(starry_games);

/* A column has its planes side by side. */
struct planes {
    lanes *first;
    size_t pitch;
    size_t count;
};

static bool lanes_hold(const lode_grid *shape, const lanes *squares, size_t pitch)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board has at least one row
    const int64_t allowed = LANE_MAX / (int64_t)((shape->rows + 1) * (shape->rows + 1) / 4);
    lanes largest = lanes_of(0); /* plus 1, which turns a star into 0 */
    for (size_t row = 0; allowed < LODE_STAR - 1 && row < shape->rows; row++)
        for (size_t col = 0; col < shape->cols; col++)
            largest = lanes_max(largest, (squares[row * pitch + col] + 1) & LODE_STAR);
    return lanes_highest(largest) - 1 <= allowed;
}

/* A column on its way up through the planes. Its gain is a running sum. */
struct column {
    lanes square;
    lane_mask star;
    lanes gain;
    lanes below;
};

static inline struct column column_of(lanes square)
{
    return (struct column){square, lanes_equal(square, lanes_of(LODE_STAR)), square,
                           lanes_of(LANE_MIN)};
}

static inline lanes next_score(struct column *column, lanes best)
{
    const lanes score = lanes_select(column->star, column->below, best + column->gain);
    column->below = best;
    column->gain += column->square;
    return score;
}

/*
 * Takes `count` columns, 1 or 2, through a row. Their neighbours are `before` and `after`, and two
 * columns share a maximum. Returns the highest score that they bring to the plane above.
 */
SPECIALISED lanes advance_columns(struct planes planes, const lanes *before, const lanes *after,
                                  const lanes *squares, size_t count)
{
    const lanes *last = planes.first + (count - 1) * planes.pitch, unreached = lanes_of(LANE_MIN);
    lanes *to = planes.first - planes.pitch, highest = unreached;
    struct column columns[2] = {column_of(squares[0]), column_of(squares[count - 1])};
    for (size_t i = 0; i < planes.count; i++) {
        const lanes shared = lanes_max(planes.first[i], last[i]);
        const lanes left = lanes_max(shared, before[i]), right = lanes_max(shared, after[i]);
        to[i] = next_score(&columns[0], count == 2 ? left : lanes_max(left, right));
        if (count == 2)
            to[planes.pitch + i] = next_score(&columns[1], right);
    }
    UNROLL
    for (size_t i = 0; i < count; i++) {
        const lanes above = lanes_select(columns[i].star, columns[i].below, unreached);
        to[i * planes.pitch + planes.count] = above;
        highest = lanes_max(highest, above);
    }
    return highest;
}

/*
 * Each row is written one column to the left of the row above, so the planes are updated in place.
 * A column at an edge is its own neighbour. Returns whether a path reached the plane above.
 */
static bool advance_row(struct planes planes, const lanes *squares, size_t cols)
{
    const size_t pitch = planes.pitch;
    const lanes *before = planes.first;
    lanes highest = lanes_of(LANE_MIN);
    size_t col = 0;
    for (; col + 2 <= cols; col += 2, planes.first += 2 * pitch, before = planes.first - pitch) {
        const lanes *after = planes.first + (col + 2 < cols ? 2 * pitch : pitch);
        highest = lanes_max(highest, advance_columns(planes, before, after, squares + col, 2));
    }
    if (col < cols)
        highest =
            lanes_max(highest, advance_columns(planes, before, planes.first, squares + col, 1));
    return mask_any(lanes_greater(highest, lanes_of(-1)));
}

bool FOR_CELLS(starry_games)(const lode_grid *shape, const char *const *squares,
                             const char *const *next, int64_t *scores, void *scratch)
{
    const size_t rows = shape->rows, cols = shape->cols;
    struct short_games copy;
    const struct game_cells cells = game_cells_of(shape, squares, next, &copy);
    lanes *loaded = (lanes *)scratch + PIECE_CELLS;
    load_games(&cells, 0, rows, lanes_of(0), loaded);
    if (!lanes_hold(shape, loaded, cells.pitch))
        return false;

    const size_t pitch = (rows + 1) | 1; /* odd, so that columns do not share cache sets */
    struct planes planes = {loaded + rows * cells.pitch + rows * pitch, pitch, 1};
    for (size_t col = 0; col < cols; col++)
        planes.first[col * pitch] = lanes_of(0);
    for (size_t row = 0; row < rows; row++, planes.first -= pitch)
        planes.count += advance_row(planes, loaded + row * cells.pitch, cols);

    lanes best = lanes_of(0);
    for (size_t col = 0; col < cols; col++)
        for (size_t i = 0; i < planes.count; i++)
            best = lanes_max(best, planes.first[col * pitch + i]);
    for (size_t game = 0; game < LANES; game++)
        scores[game] = (int64_t)best[game];
    return true;
}
