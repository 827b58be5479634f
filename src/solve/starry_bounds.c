/*
 * Branch and bound. A sweep starts with only the pruning that the prepass allows, which is cheapest
 * while few states are alive. If they grow many, it stops for a `round` over the rows that remain:
 *
 *     1. A backward pass bounds what can be earned after each checkpoint, around a guessed
 *        multiplier.
 *     2. A greedy pass goes on down, and at each checkpoint keeps only the state with the highest
 *        upper bound, which is its score plus what it can earn.
 *
 * The greedy pass ends with the score of a real path, the `incumbent`. From then on the sweep drops
 * at each checkpoint the states that cannot reach it. The greedy path's multipliers are the next
 * round's guess, so the first round is on a narrow strip, only to get one. If the states grow many
 * again, there is a finer round.
 */
#include "starry_bounds.h"

#include "variant.h"

#include <math.h>
#include <stdlib.h>

enum {
    STRIP_COLS = 64,
    EDGE_COLS = 24, /* that cost as much as the ends of a row */
    MOST_ROUNDS = 4,
    ROWS_A_LOOK = 64,    /* at whether a round would pay */
    FEWEST_ROWS = 192,   /* still to come; on fewer, the states will not grow much more */
    BACKWARD_SHARE = 80, /* per cent of a round's time */
};

void starry_search_open(struct starry_search *search)
{
    search->checkpoints = NULL;
    search->given_up = false;
    search->top = search->span_starts = 0;
    search->incumbent = search->rounds = search->refinements = 0;
}

/* ---- Filtering by bound ---- */

static const struct starry_bounds *bounds_before(const struct starry_search *search,
                                                 const struct starry_sweep *sweep)
{
    const size_t past = sweep->row - search->top;
    return search->checkpoints && sweep->row >= search->top && sweep->row < sweep->board->rows &&
                   past % search->spacing == 0
               ? &search->checkpoints[past / search->spacing]
               : NULL;
}

static int64_t filter_block(const struct starry_sweep *sweep, const struct starry_search *search,
                            struct starry_bounds bounds, size_t block, int64_t threshold)
{
    const size_t col = block * starry_block_cols(sweep);
    bounds.lanes += (col - search->first_col) * starry_column_bytes(&search->knots);
    return starry_filter(&sweep->state, sweep->lanes->lane_bytes, block,
                         min_size(starry_block_cols(sweep), sweep->board->cols - col), &bounds,
                         threshold);
}

static void filter(struct starry_sweep *sweep, const struct starry_search *search)
{
    const struct starry_bounds *bounds = bounds_before(search, sweep);
    if (!bounds)
        return;
    for (size_t block = sweep->state.first; block < sweep->state.end; block++)
        filter_block(sweep, search, *bounds, block, search->incumbent);
    starry_trim(sweep);
}

lode_status starry_advance_and_filter(struct starry_sweep *sweep,
                                      const struct starry_search *search)
{
    const lode_status status = starry_advance_tiles(sweep);
    if (status == LODE_OK)
        filter(sweep, search);
    return status;
}

/* ---- The greedy pass ---- */

/* Makes the guess go straight on from its value at row `top`, and reach `last` if it can. */
static void guess_between(int64_t *guesses, size_t top, size_t bottom, int64_t last)
{
    const int64_t first = guesses[starry_guess_index(top)], rows = (int64_t)(bottom - top);
    const int64_t stars = min_i64(max_i64(last - first, 0), rows);
    for (size_t row = top; row < bottom;) {
        row = min_size(row + BACKWARD_ROWS, bottom);
        guesses[starry_guess_index(row)] = first + stars * (int64_t)(row - top) / rows;
    }
}

/* Keeps only the states with the highest upper bound, in one block. Returns one's multiplier. */
static int64_t keep_highest_bound(struct starry_sweep *sweep, const struct starry_search *search,
                                  const struct starry_bounds *bounds)
{
    size_t winner = sweep->state.first;
    int64_t most = -1;
    for (size_t block = sweep->state.first; block < sweep->state.end; block++) {
        const int64_t upper_bound = filter_block(sweep, search, *bounds, block, most + 1);
        if (upper_bound > most)
            most = upper_bound, winner = block;
    }
    filter_block(sweep, search, *bounds, winner, most);
    sweep->state.first = winner, sweep->state.end = winner + 1;
    return sweep->state.bands[winner].low;
}

/* Improves the incumbent if it can, and makes its own path's multipliers the guess. */
static lode_status greedy_pass(struct starry_sweep *sweep, struct starry_search *search)
{
    const size_t rows = sweep->board->rows;
    const int64_t stars = sweep->limits[sweep->row / LIMITS_SPACING].max_stars;
    int64_t strayed = 0;
    size_t guessed = sweep->row;
    while (sweep->row < rows) {
        const struct starry_bounds *bounds = bounds_before(search, sweep);
        if (bounds) {
            const int64_t multiplier = keep_highest_bound(sweep, search, bounds);
            strayed = max_i64(strayed, llabs(multiplier - bounds->guess));
            if (sweep->row == guessed)
                search->guesses[starry_guess_index(guessed)] = multiplier;
            guess_between(search->guesses, guessed, sweep->row, multiplier);
            guessed = sweep->row;
            if (!solver_go_on(sweep->solver, sweep->row - search->top, rows - search->top))
                return LODE_CANCELLED;
        }
        const lode_status status = starry_advance_tiles(sweep);
        if (status != LODE_OK)
            return status;
    }
    const struct starry_place end =
        starry_find(&sweep->state, sweep->lanes->lane_bytes, sweep->board->cols, sweep->best);
    guess_between(search->guesses, guessed, rows, (int64_t)end.multiplier);
    search->incumbent = max_i64(search->incumbent, sweep->best);
    search->refinements += search->rounds > 0 && strayed < stars / 16;
    return LODE_OK;
}

/* ---- Costs, in nanoseconds a row on a middling CPU ---- */

/*
 * Each row of a backward pass has a table of gains. The states of a greedy pass spread between
 * checkpoints.
 */
static double round_cost(const struct starry_sweep *sweep, size_t knots, size_t cols)
{
    const size_t spacing = knots * sizeof(int32_t), tables = 1 + cols / 384;
    const size_t backward_cols = cols + EDGE_COLS + min_size(tables * (size_t)sweep->largest, cols);
    return (double)(knots * backward_cols) / 8 +
           (double)(min_size(cols + EDGE_COLS, 2 * spacing) * spacing) / 16;
}

/* Of going on without another round. A block costs as much as a few more planes than it has. */
static double current_cost(const struct starry_state *state)
{
    return 2.5 * (double)(starry_live_planes(state) + 5 * (state->end - state->first));
}

/* Of going on after a round: a fit to random boards. */
static double filtered_cost(const struct starry_sweep *sweep)
{
    const int64_t stars = sweep->limits[sweep->row / LIMITS_SPACING].max_stars + 1;
    return (double)min_size(sweep->board->cols + EDGE_COLS, 256) * pow((double)stars, 0.75) / 64;
}

static double strip_cost(const struct starry_sweep *sweep)
{
    return round_cost(sweep, FEWEST_KNOTS, min_size(STRIP_COLS, sweep->board->cols));
}

static size_t next_knots(const struct starry_sweep *sweep, const struct starry_search *search)
{
    return starry_knot_count(sweep->limits[sweep->row / LIMITS_SPACING].max_stars,
                             sweep->board->cols, search->refinements);
}

/* With tiny blocks the shape decides: three boards in four get a round, and later another. */
static bool round_is_due(const struct starry_sweep *sweep, const struct starry_search *search)
{
    const size_t rows = sweep->board->rows, cols = sweep->board->cols;
    if (sweep->row == rows || rows > MOST_BOUNDED_ROWS || !sweep->limits ||
        search->rounds == MOST_ROUNDS || search->given_up)
        return false;
    if (sweep->solver->tiny_blocks)
        return cols % 4 != 3 && search->rounds < 2 &&
               sweep->row == BACKWARD_ROWS * (1 + cols % 2 + 3 * (size_t)search->rounds);
    if (rows - sweep->row < FEWEST_ROWS || sweep->row % ROWS_A_LOOK != 0 ||
        (search->checkpoints && !bounds_before(search, sweep)))
        return false;
    /* States grow until about three quarters of the way down. A later round saves about half. */
    const double growth = fmin(2.4 - 2.2 * (double)sweep->row / (double)rows, 1.3);
    const double cost = round_cost(sweep, next_knots(sweep, search), cols);
    return growth * current_cost(&sweep->state) >
           (search->rounds == 0 ? strip_cost(sweep) + cost + filtered_cost(sweep) : 2.5 * cost);
}

/* ---- Rounds ---- */

/* Makes the first `share` of the solver's span the span, and returns the rest. */
static struct progress_span take_share(lode_solver *solver, double share)
{
    const struct progress_span whole = solver->span;
    solver->span.length *= share;
    return (struct progress_span){whole.start + solver->span.length,
                                  whole.length - solver->span.length};
}

/*
 * Runs both passes within the sweep's window, as `share` of the progress to come, and then restores
 * the sweep. Without the memory for bounds, the sweep goes on without them.
 */
static lode_status run_round(struct starry_sweep *sweep, struct starry_search *search,
                             const void *saved, double share)
{
    lode_solver *solver = sweep->solver;
    const struct progress_span later = take_share(solver, share);
    const struct progress_span greedy_span = take_share(solver, BACKWARD_SHARE / 100.0);
    lode_status status = starry_backward_pass(sweep, search);
    solver->span = greedy_span;
    if (status == LODE_OK) {
        starry_trim(sweep);
        status = greedy_pass(sweep, search);
    }
    solver->span = later;
    sweep->window = (struct starry_blocks){0, sweep->blocks};
    if (status == LODE_ERROR_MEMORY) {
        search->checkpoints = NULL, search->given_up = true;
        block_release(solver, &solver->scratch[SCRATCH_BOUNDS]);
    }
    return status == LODE_CANCELLED ? status : starry_restore(sweep, saved);
}

/* The state that looks best, of those with the highest multiplier of their column. */
static struct starry_place most_promising(const struct starry_sweep *sweep)
{
    const int64_t sum = sweep->limits[sweep->row / LIMITS_SPACING].guaranteed_sum;
    const size_t block_cols = starry_block_cols(sweep);
    const size_t end = min_size(sweep->state.end * block_cols, sweep->board->cols);
    struct starry_place winner = {0, 0};
    int64_t most = -1;
    for (size_t col = sweep->state.first * block_cols; col < end; col++) {
        const struct starry_band band = sweep->state.bands[col / block_cols];
        size_t multiplier = band.low + band.count;
        int64_t score = -1;
        while (score < 0 && multiplier > band.low)
            score = starry_score_at(&sweep->state, sweep->lanes->lane_bytes, col, --multiplier);
        if (score >= 0 && score + (int64_t)multiplier * sum > most)
            most = score + (int64_t)multiplier * sum,
            winner = (struct starry_place){col, multiplier};
    }
    return winner;
}

/* With tiny blocks it is left as bad as can be: no more stars, or nothing else. */
static lode_status make_first_guess(struct starry_sweep *sweep, struct starry_search *search,
                                    const void *saved, double share)
{
    const struct starry_place start = most_promising(sweep);
    const size_t rows = sweep->board->rows;
    const bool tiny = sweep->solver->tiny_blocks && rows % 3 > 0;
    const int64_t stars = tiny ? (int64_t)((rows % 3 - 1) * rows)
                               : sweep->limits[sweep->row / LIMITS_SPACING].max_stars * 3 / 4;
    search->guesses[starry_guess_index(sweep->row)] = (int64_t)start.multiplier;
    guess_between(search->guesses, sweep->row, rows, (int64_t)start.multiplier + stars);
    if (tiny)
        return LODE_OK;

    const size_t block = start.col / starry_block_cols(sweep);
    const size_t width = min_size(STRIP_COLS / starry_block_cols(sweep), sweep->blocks);
    const size_t first = min_size(block - min_size(block, width / 2), sweep->blocks - width);
    sweep->window = (struct starry_blocks){first, first + width};
    starry_choose_knots(sweep, search, FEWEST_KNOTS, true);
    const lode_status status = run_round(sweep, search, saved, share);
    search->checkpoints = NULL; /* they hold only within the strip */
    return status;
}

static size_t guesses_bytes(const lode_grid *board)
{
    return (starry_guess_index(board->rows) + 1) * sizeof(int64_t);
}

static lode_status tighten(struct starry_sweep *sweep, struct starry_search *search)
{
    lode_solver *solver = sweep->solver;
    const lode_grid *board = sweep->board;
    const size_t row = sweep->row;
    solver->span = take_share(solver, (double)(row - search->span_starts) /
                                          (double)(board->rows - search->span_starts));
    search->span_starts = row;
    const size_t knots = solver->tiny_blocks ? FEWEST_KNOTS * (1 + (size_t)search->rounds)
                                             : next_knots(sweep, search);
    const double cost = round_cost(sweep, knots, board->cols);
    const double all = cost + filtered_cost(sweep);

    search->guesses = solver_scratch(solver, SCRATCH_GUESSES, guesses_bytes(board));
    void *saved = solver_scratch(solver, SCRATCH_LINES, starry_saved_bytes(sweep));
    if (!search->guesses || !saved) {
        search->given_up = true;
        return LODE_OK;
    }
    starry_save(sweep, saved);
    if (search->rounds == 0) {
        const double strip = strip_cost(sweep);
        const lode_status status = make_first_guess(sweep, search, saved, strip / (strip + all));
        if (status != LODE_OK || search->given_up)
            return status;
    }
    search->rounds++;
    starry_choose_knots(sweep, search, knots, false);
    const lode_status status = run_round(sweep, search, saved, cost / all);
    if (status == LODE_OK)
        filter(sweep, search);
    return status;
}

lode_status starry_advance(struct starry_sweep *sweep, struct starry_search *search)
{
    lode_status status = starry_advance_and_filter(sweep, search);
    if (status == LODE_OK && round_is_due(sweep, search))
        status = tighten(sweep, search);
    if (status == LODE_OK && !solver_go_on(sweep->solver, sweep->row - search->span_starts,
                                           sweep->board->rows - search->span_starts))
        return LODE_CANCELLED;
    return status;
}

size_t starry_search_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                           const lode_grid *board, size_t threads)
{
    if (board->rows <= (solver->tiny_blocks ? BACKWARD_ROWS : FEWEST_ROWS))
        return 0;
    const size_t knots = starry_knot_count((int64_t)board->rows, board->cols, MOST_ROUNDS);
    return plus(plus(guesses_bytes(board), starry_most_saved_bytes(kernel, board)),
                starry_most_backward_bytes(solver, board, knots, threads));
}
