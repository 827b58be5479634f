/*
 * Starry Field's bounds against what can really be earned, for every column and multiplier. A bound
 * that is too low seldom changes a score, so rounding is tested here and not through answers.
 */
#include "random.h"
#include "solvers.h"
#include "starry_bounds.h"

#include <string.h>

enum {
    ROWS = BACKWARD_ROWS,
    COLS = 8,
    MULTIPLIERS = 150,
    MOST_COLUMN_BYTES = 32 * sizeof(int64_t)
};

struct trial {
    uint8_t squares[ROWS][COLS];
    size_t rows;
    struct starry_knots knots;
    struct starry_backward_tile tile;
};

/* For a path above the first row, with a multiplier of at least 1. */
static void find_earnings(const struct trial *trial, int64_t earnings[COLS][MULTIPLIERS + ROWS + 1])
{
    memset(earnings, 0, sizeof(int64_t[COLS][MULTIPLIERS + ROWS + 1]));
    for (size_t row = trial->rows; row-- > 0;) {
        for (size_t m = 1; m < MULTIPLIERS + ROWS; m++) {
            int64_t crossed[COLS + 2] = {0};
            for (size_t col = 0; col < COLS; col++) {
                const int64_t square = trial->squares[row][col];
                crossed[col + 1] = square == LODE_STAR ? earnings[col][m + 1]
                                                       : earnings[col][m] + square * (int64_t)m;
            }
            for (size_t col = 0; col < COLS; col++)
                earnings[col][m] =
                    max_i64(crossed[col], max_i64(crossed[col + 1], crossed[col + 2]));
        }
    }
}

/* The upper bound that filtering finds for a lone state with the score 0. */
static int64_t upper_bound_of(const struct starry_bounds *bounds, size_t col, size_t multiplier)
{
    int64_t plane[COLS];
    for (size_t i = 0; i < COLS; i++)
        plane[i] = i == col ? 0 : INT64_MIN;
    struct starry_band band = {(uint32_t)multiplier, 1, 0};
    const struct starry_state state = {&band, (char *)plane, 0, 1};
    return starry_filter(&state, sizeof *plane, 0, COLS, bounds, 0);
}

/* Returns the most by which a bound exceeds the truth, from the multiplier `first` to `last`. */
static int64_t check_bounds(const struct kernel *kernel, struct trial *trial, size_t first,
                            size_t last)
{
    static int64_t memory[3][(COLS + 2 * BACKWARD_ROWS + 4) * MOST_COLUMN_BYTES / sizeof(int64_t)];
    static int64_t earnings[COLS][MULTIPLIERS + ROWS + 1];
    const struct starry_knots *knots = &trial->knots;
    struct starry_backward_tile *tile = &trial->tile;
    tile->rows = (lode_grid){trial->squares, LODE_U8, trial->rows, COLS, COLS};
    tile->first = 0, tile->end = COLS, tile->scratch = memory[2];
    tile->below = (struct starry_bounds){knots, (char *)(memory[0] + 1), 0, 0};
    tile->above = (struct starry_bounds){knots, (char *)(memory[1] + 1), tile->guesses[0],
                                         tile->largest * (int64_t)trial->rows};
    const int32_t narrow_zero = (int32_t)knots->zero;
    for (size_t i = 0; i < COLS * knots->count; i++)
        memcpy(tile->below.lanes + i * knots->lane_bytes,
               knots->lane_bytes == sizeof narrow_zero ? (const void *)&narrow_zero : &knots->zero,
               knots->lane_bytes);
    kernel->code.starry->backward[knots->lane_bytes == sizeof(int64_t)](tile);

    find_earnings(trial, earnings);
    int64_t excess = 0;
    for (size_t col = 0; col < COLS; col++) {
        for (size_t m = 1; m < MULTIPLIERS; m++) {
            const int64_t over = upper_bound_of(&tile->above, col, m) - earnings[col][m];
            assert_true(over >= 0);
            excess = m >= first && m <= last ? max_i64(excess, over) : excess;
        }
    }
    return excess;
}

static void make_trial(struct trial *trial, struct random *random, size_t most_shift)
{
    trial->rows = 1 + random_below(random, ROWS);
    trial->tile.largest = random_below(random, 2) ? 1 + (int)random_below(random, 3)
                                                  : 1 + (int)random_below(random, 254);
    const size_t star_odds = 2 + random_below(random, 5);
    for (size_t row = 0; row < trial->rows; row++)
        for (size_t col = 0; col < COLS; col++)
            trial->squares[row][col] =
                (uint8_t)(random_below(random, star_odds)
                              ? random_below(random, (size_t)trial->tile.largest + 1)
                              : LODE_STAR);
    trial->tile.guesses[0] = 1 + (int64_t)random_below(random, 60);
    for (size_t row = 0; row < trial->rows; row++)
        trial->tile.guesses[row + 1] = trial->tile.guesses[row] + (int64_t)random_below(random, 2);

    struct starry_knots *knots = &trial->knots;
    knots->count = random_below(random, 2) ? 16 : 32;
    knots->offsets[0] = -(int64_t)random_below(random, 15);
    for (size_t i = 0; i + 1 < knots->count; i++) {
        knots->shifts[i] = (uint8_t)random_below(random, most_shift + 1);
        knots->offsets[i + 1] = knots->offsets[i] + (1 << knots->shifts[i]);
    }
}

static void set_lanes(struct trial *trial, int least_scale, int most_scale)
{
    const struct starry_backward_tile *tile = &trial->tile;
    starry_choose_lanes(&trial->knots,
                        (struct starry_range){trial->rows, tile->largest,
                                              tile->largest * (int64_t)trial->rows,
                                              tile->guesses[0], tile->guesses[trial->rows]},
                        least_scale, most_scale);
}

TEST(bounds_are_never_too_low)
{
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_STARRY, &index, solver));) {
        for (uint64_t seed = 0; seed < 400; seed++) {
            struct random random = {seed, 0};
            struct trial trial;
            make_trial(&trial, &random, seed % 4);
            const int scale = random_below(&random, 2) ? 0 : (int)random_below(&random, 6);
            set_lanes(&trial, scale, random_below(&random, 4) ? scale : -1);
            check_bounds(&kernel_table[index - 1], &trial, 0, 0);
        }
    }
}

/* With a knot at each multiplier that a path meets, only the rounding is left: 1 a row. */
TEST(close_knots_give_tight_bounds)
{
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_STARRY, &index, solver));) {
        for (uint64_t seed = 0; seed < 50; seed++) {
            struct random random = {seed, 0};
            struct trial trial;
            make_trial(&trial, &random, 0);
            trial.rows = min_size(trial.rows, 7);
            const int64_t moved = -7 - trial.knots.offsets[0];
            for (size_t i = 0; i < trial.knots.count; i++)
                trial.knots.offsets[i] += moved;
            set_lanes(&trial, 0, seed % 2 ? 0 : -1);
            const size_t guess = (size_t)trial.tile.guesses[0];
            assert_in_range(check_bounds(&kernel_table[index - 1], &trial, guess, guess), 0,
                            trial.rows);
        }
    }
}

/* On a board of nothing but the largest number, the first and last knots reach both ends. */
TEST(bounds_that_just_fit_32_bits)
{
    /* These gaps add up to 1056832, and 16 rows of 254 times that are 2^32 - 2048. */
    static const uint8_t shifts[15] = {19, 19, 13, 4, 3, 3, 3, 3, 2, 2, 1, 1, 1, 0, 0};
    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_STARRY, &index, solver));) {
        for (int64_t more = 0; more <= 1; more++) {
            struct trial trial = {.rows = ROWS, .knots.count = 16, .tile.largest = 254};
            memset(trial.squares, 254, sizeof trial.squares);
            for (size_t row = 0; row <= ROWS; row++)
                trial.tile.guesses[row] = 1;
            trial.knots.offsets[0] = -(1 << 19);
            memcpy(trial.knots.shifts, shifts, sizeof shifts);
            trial.knots.shifts[14] = (uint8_t)more;
            for (size_t i = 0; i < 15; i++)
                trial.knots.offsets[i + 1] = trial.knots.offsets[i] + (1 << trial.knots.shifts[i]);
            set_lanes(&trial, 0, 0);
            assert_int_equal(trial.knots.lane_bytes, more ? sizeof(int64_t) : sizeof(int32_t));
            assert_int_equal(check_bounds(&kernel_table[index - 1], &trial, 1, MULTIPLIERS), 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_are_never_too_low),
        cmocka_unit_test(close_knots_give_tight_bounds),
        cmocka_unit_test(bounds_that_just_fit_32_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
