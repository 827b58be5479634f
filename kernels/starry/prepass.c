/*
 * The prepass, which finds the limits on the suffixes of a Starry Field board. It solves Gold Mine
 * upwards twice, once for the sum of the numbers and once for the count of stars. Together they
 * cost as much as two planes.
 */
#include "squares.h"

/* A line has a zero before its first column, and zeros or harmless scores after its last. */
struct lines {
    lane *sums;
    lane *stars;
};

/* Returns the squares' numbers. */
static inline lanes advance_squares(lanes squares, size_t col, struct lines below,
                                    struct lines above)
{
    const lane_mask star = lanes_equal(squares, lanes_of(LODE_STAR));
    const lanes numbers = lanes_where(~star, squares);
    lanes_store(above.sums + col, best_of_three(below.sums + col - 1) + numbers);
    lanes_store(above.stars + col,
                best_of_three(below.stars + col - 1) + lanes_where(star, lanes_of(1)));
    return numbers;
}

/* With one lane, arithmetic binds and this would be an instruction more for every square. */
static inline void prefetch_for_vectors(const uint8_t *row, size_t col)
{
    if (LANES > 1)
        prefetch_far(row, col);
}

static lanes advance_row(const lode_grid *board, size_t row, struct lines below, struct lines above)
{
    const uint8_t *squares = grid_part(board, row, 0, 1, 1).cells;
    const size_t whole = board->cols / LANES * LANES;
    const uint8_t *later = grid_part(board, row - min_size(row, AHEAD_ROWS), 0, 1, 1).cells;
    lanes largest = lanes_of(0);
    INDEPENDENT
    for (size_t col = 0; col < whole; col += LANES) {
        prefetch_for_vectors(later, col);
        largest =
            lanes_max(largest, advance_squares(lanes_from_bytes(squares + col), col, below, above));
    }
    if (whole < board->cols)
        largest = lanes_max(largest, advance_squares(load_squares(board, row, (ptrdiff_t)whole),
                                                     whole, below, above));
    return largest;
}

static struct starry_suffix_limits limits_of(struct lines lines, size_t cols)
{
    lanes max_sum = lanes_of(0), guaranteed_sum = lanes_of(LANE_MAX), max_stars = lanes_of(0);
    for (size_t col = 0; col < cols; col += LANES) {
        const lanes sum = best_of_three(lines.sums + col - 1);
        const lane_mask on_board =
            lanes_greater(lanes_of((int64_t)min_size(cols - col, LANES)), lanes_counting());
        max_sum = lanes_max(max_sum, sum);
        guaranteed_sum = lanes_min(guaranteed_sum, lanes_select(on_board, sum, guaranteed_sum));
        max_stars = lanes_max(max_stars, lanes_load(lines.stars + col));
    }
    return (struct starry_suffix_limits){lanes_highest(max_sum), lanes_lowest(guaranteed_sum),
                                         lanes_highest(max_stars)};
}

int FOR_LANES(starry_prepass)(const lode_grid *board, struct starry_suffix_limits *limits,
                              void *scratch)
{
    const size_t margin = BLOCK_BYTES / sizeof(lane);
    const size_t pitch = round_up(board->cols, margin) + 2 * margin;
    memset(scratch, 0, 4 * pitch * sizeof(lane));
    lane *first = (lane *)scratch + margin;
    struct lines below = {first, first + pitch}, above = {first + 2 * pitch, first + 3 * pitch};

    lanes largest = lanes_of(0);
    for (size_t row = board->rows; row-- > 0;) {
        largest = lanes_max(largest, advance_row(board, row, below, above));
        if (row % LIMITS_SPACING == 0)
            limits[row / LIMITS_SPACING] = limits_of(above, board->cols);
        const struct lines spare = below;
        below = above;
        above = spare;
    }
    return (int)lanes_highest(largest);
}
