#include "problem_checks.h"

static void add_shapes(struct shape_list *list, bool quick)
{
    shapes_add_costly_grids(list, quick);
    /* Boards tall enough for two rounds of bounds in tiny blocks, and cheap enough to be many. */
    for (size_t i = 0; i < (quick ? 12 : 72); i++)
        shapes_add(list, 50 + i * 7 % 47, 1 + i * 5 % (quick ? 23 : 61));
}

/* A board has up to one multiplier for each row, and even a narrow one fills a vector. */
static size_t work(struct shape shape)
{
    return shape.steps * (shape.width + 16) * (1 + shape.steps / 4);
}

/*
 * Stars in the top half and equal numbers below them give the most that a board can score. The
 * number is the least that takes such a path past a signed 16-bit lane, or one less.
 */
static void front_load_stars(struct input *input, struct random *random)
{
    lode_grid board = *input->grids;
    size_t stars = board.rows / 2;
    size_t number =
        INT16_MAX / ((stars + 1) * (board.rows - stars)) + (random_below(random, 4) > 0);
    int32_t largest = (int32_t)min_size(max_size(number, 1), LODE_STAR - 1);
    for (size_t i = 0; i < board.rows * board.cols; i++) {
        int32_t square = i < stars * board.cols ? LODE_STAR : largest;
        input_set(input, i,
                  random_below(random, 8) ? square
                                          : (int32_t)random_below(random, (size_t)largest));
    }
}

/* A square of a board that is made to defeat bounds, given the pattern's own. */
static int32_t defeating_square(size_t kind, const lode_grid *board, size_t i, size_t lane)
{
    const size_t row = i / board->cols, col = i % board->cols;
    const int32_t own = cell_at(board->cells, LODE_U8, i), number = own == LODE_STAR ? 0 : own;
    const bool late = row >= board->rows - board->rows / 4;
    switch (kind) {
    case 0: /* every path ties */
        return row % 3 == 0 ? LODE_STAR : 1;
    case 1: /* at every step a star and a number, so that paths of many multipliers tie */
        return (row + col) % 2 ? LODE_STAR : 1;
    case 2: /* a lane that is dark until it is by far the best */
        return col + 2 < lane || col > lane + 2 ? own : late && col == lane ? LODE_STAR - 1 : 0;
    case 3: /* stars only at the top */
        return row <= board->rows / 4 ? own : number;
    default: /* stars only at the bottom */
        return late ? own : number;
    }
}

static void defeat_bounds(struct input *input, struct random *random)
{
    const lode_grid board = *input->grids;
    const size_t kind = random_below(random, 5), lane = random_below(random, board.cols);
    for (size_t i = 0; i < board.rows * board.cols; i++)
        input_set(input, i, defeating_square(kind, &board, i, lane));
}

static void twist(struct input *input, struct random *random)
{
    if (random_below(random, 5) == 0)
        front_load_stars(input, random);
    else if (random_below(random, 3) == 0)
        defeat_bounds(input, random);
}

const struct problem_checks starry_checks = {
    .add_shapes = add_shapes,
    .work = work,
    .most_work = 1500000,
    .work_budget = 100000,
    .most_cases = 2,
    .twist = twist,
};
