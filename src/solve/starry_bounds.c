/*
 * Branch and bound. A game starts with only the survey's pruning, which is cheapest while few
 * states are alive. If they grow many, it stops for a `round` over the rows that remain:
 *
 *     1. climb    bound what can be earned after each checkpoint, around a guessed multiplier
 *     2. scout    play on, keeping only the most hopeful state at each checkpoint
 *
 * The scout's score is a real path's. From then on the game drops at each checkpoint the states
 * that cannot reach it. The scout's multipliers are the next round's guess, so the first round is
 * on a narrow strip, only to get one. If the states grow many again, there is a finer round.
 */
#include "starry_bounds.h"

#include "variant.h"

#include <math.h>
#include <stdlib.h>

enum {
    STRIP_COLS = 64,
    EDGE_COLS = 24, /* that cost as much as the ends of a row */
    MOST_ROUNDS = 4,
    ROWS_A_LOOK = 64,   /* at whether a round would pay */
    FEWEST_ROWS = 192,  /* still to come; on fewer, the states will not grow much more */
    CLIMBED_SHARE = 80, /* per cent of a round's time */
};

void starry_sieve_open(struct starry_sieve *sieve)
{
    sieve->checkpoints = NULL;
    sieve->given_up = false;
    sieve->top = sieve->span_starts = 0;
    sieve->bar = sieve->rounds = sieve->refinements = 0;
}

/* ---- Sifting ---- */

static const struct starry_bounds *bounds_before(const struct starry_sieve *sieve,
                                                 const struct starry_game *game)
{
    const size_t past = game->row - sieve->top;
    return sieve->checkpoints && game->row >= sieve->top && game->row < game->board->rows &&
                   past % sieve->spacing == 0
               ? &sieve->checkpoints[past / sieve->spacing]
               : NULL;
}

static int64_t sift_block(const struct starry_game *game, const struct starry_sieve *sieve,
                          struct starry_bounds bounds, size_t block, int64_t bar)
{
    const size_t col = block * starry_block_cols(game);
    bounds.lanes += (col - sieve->first_col) * starry_column_bytes(&sieve->knots);
    return starry_sift(&game->state, game->lanes->lane_bytes, block,
                       min_size(starry_block_cols(game), game->board->cols - col), &bounds, bar);
}

static void sift(struct starry_game *game, const struct starry_sieve *sieve)
{
    const struct starry_bounds *bounds = bounds_before(sieve, game);
    if (!bounds)
        return;
    for (size_t block = game->state.first; block < game->state.end; block++)
        sift_block(game, sieve, *bounds, block, sieve->bar);
    starry_trim(game);
}

lode_status starry_sifted_turn(struct starry_game *game, const struct starry_sieve *sieve)
{
    const lode_status status = starry_turn(game);
    if (status == LODE_OK)
        sift(game, sieve);
    return status;
}

/* ---- Scouting ---- */

/* Makes the guess go straight on from its value at row `top`, and reach `last` if it can. */
static void guess_between(int64_t *guesses, size_t top, size_t bottom, int64_t last)
{
    const int64_t first = guesses[starry_guess_index(top)], rows = (int64_t)(bottom - top);
    const int64_t stars = min_i64(max_i64(last - first, 0), rows);
    for (size_t row = top; row < bottom;) {
        row = min_size(row + CLIMB_ROWS, bottom);
        guesses[starry_guess_index(row)] = first + stars * (int64_t)(row - top) / rows;
    }
}

/* Keeps only the most hopeful states of one block, and returns a multiplier of theirs. */
static int64_t keep_most_hopeful(struct starry_game *game, const struct starry_sieve *sieve,
                                 const struct starry_bounds *bounds)
{
    size_t winner = game->state.first;
    int64_t most = -1;
    for (size_t block = game->state.first; block < game->state.end; block++) {
        const int64_t hope = sift_block(game, sieve, *bounds, block, most + 1);
        if (hope > most)
            most = hope, winner = block;
    }
    sift_block(game, sieve, *bounds, winner, most);
    game->state.first = winner, game->state.end = winner + 1;
    return game->state.bands[winner].low;
}

/* Raises the bar, and makes its own multipliers the guess. */
static lode_status scout(struct starry_game *game, struct starry_sieve *sieve)
{
    const size_t rows = game->board->rows;
    const int64_t stars = game->outlooks[game->row / OUTLOOK_ROWS].most_stars;
    int64_t strayed = 0;
    size_t guessed = game->row;
    while (game->row < rows) {
        const struct starry_bounds *bounds = bounds_before(sieve, game);
        if (bounds) {
            const int64_t multiplier = keep_most_hopeful(game, sieve, bounds);
            strayed = max_i64(strayed, llabs(multiplier - bounds->guess));
            if (game->row == guessed)
                sieve->guesses[starry_guess_index(guessed)] = multiplier;
            guess_between(sieve->guesses, guessed, game->row, multiplier);
            guessed = game->row;
            if (!solver_go_on(game->solver, game->row - sieve->top, rows - sieve->top))
                return LODE_CANCELLED;
        }
        const lode_status status = starry_turn(game);
        if (status != LODE_OK)
            return status;
    }
    const struct starry_place end =
        starry_find(&game->state, game->lanes->lane_bytes, game->board->cols, game->best);
    guess_between(sieve->guesses, guessed, rows, (int64_t)end.multiplier);
    sieve->bar = max_i64(sieve->bar, game->best);
    sieve->refinements += sieve->rounds > 0 && strayed < stars / 16;
    return LODE_OK;
}

/* ---- Costs, in nanoseconds a row on a middling CPU ---- */

/* Each row of a climb has a table of gains. A scout's states spread between checkpoints. */
static double round_cost(const struct starry_game *game, size_t knots, size_t cols)
{
    const size_t spacing = knots * sizeof(int32_t), tables = 1 + cols / 384;
    const size_t climbed = cols + EDGE_COLS + min_size(tables * (size_t)game->largest, cols);
    return (double)(knots * climbed) / 8 +
           (double)(min_size(cols + EDGE_COLS, 2 * spacing) * spacing) / 16;
}

/* Of going on as things are. A block costs as much as a few more planes than it has. */
static double turn_cost(const struct starry_state *state)
{
    return 2.5 * (double)(starry_live_planes(state) + 5 * (state->end - state->first));
}

/* Of going on after a round: a fit to random boards. */
static double sifted_cost(const struct starry_game *game)
{
    const int64_t stars = game->outlooks[game->row / OUTLOOK_ROWS].most_stars + 1;
    return (double)min_size(game->board->cols + EDGE_COLS, 256) * pow((double)stars, 0.75) / 64;
}

static double strip_cost(const struct starry_game *game)
{
    return round_cost(game, FEWEST_KNOTS, min_size(STRIP_COLS, game->board->cols));
}

static size_t next_knots(const struct starry_game *game, const struct starry_sieve *sieve)
{
    return starry_knot_count(game->outlooks[game->row / OUTLOOK_ROWS].most_stars, game->board->cols,
                             sieve->refinements);
}

/* With tiny blocks the shape decides: three boards in four get a round, and later another. */
static bool round_is_due(const struct starry_game *game, const struct starry_sieve *sieve)
{
    const size_t rows = game->board->rows, cols = game->board->cols;
    if (game->row == rows || rows > MOST_BOUNDED_ROWS || !game->outlooks ||
        sieve->rounds == MOST_ROUNDS || sieve->given_up)
        return false;
    if (game->solver->tiny_blocks)
        return cols % 4 != 3 && sieve->rounds < 2 &&
               game->row == CLIMB_ROWS * (1 + cols % 2 + 3 * (size_t)sieve->rounds);
    if (rows - game->row < FEWEST_ROWS || game->row % ROWS_A_LOOK != 0 ||
        (sieve->checkpoints && !bounds_before(sieve, game)))
        return false;
    /* States grow until about three quarters of the way down. A later round saves about half. */
    const double growth = fmin(2.4 - 2.2 * (double)game->row / (double)rows, 1.3);
    const double cost = round_cost(game, next_knots(game, sieve), cols);
    return growth * turn_cost(&game->state) >
           (sieve->rounds == 0 ? strip_cost(game) + cost + sifted_cost(game) : 2.5 * cost);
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
 * In the game's window. It takes `share` of the progress to come, and then restores the game.
 * Without the memory for bounds, the game goes on without them.
 */
static lode_status play_round(struct starry_game *game, struct starry_sieve *sieve,
                              const void *saved, double share)
{
    lode_solver *solver = game->solver;
    const struct progress_span later = take_share(solver, share);
    const struct progress_span scouting = take_share(solver, CLIMBED_SHARE / 100.0);
    lode_status status = starry_climb(game, sieve);
    solver->span = scouting;
    if (status == LODE_OK) {
        starry_trim(game);
        status = scout(game, sieve);
    }
    solver->span = later;
    game->window = (struct starry_blocks){0, game->blocks};
    if (status == LODE_ERROR_MEMORY) {
        sieve->checkpoints = NULL, sieve->given_up = true;
        block_release(solver, &solver->scratch[SCRATCH_BOUNDS]);
    }
    return status == LODE_CANCELLED ? status : starry_restore(game, saved);
}

/* The state that looks best, of those with the highest multiplier of their column. */
static struct starry_place most_promising(const struct starry_game *game)
{
    const int64_t sum = game->outlooks[game->row / OUTLOOK_ROWS].sure_sum;
    const size_t block_cols = starry_block_cols(game);
    const size_t end = min_size(game->state.end * block_cols, game->board->cols);
    struct starry_place winner = {0, 0};
    int64_t most = -1;
    for (size_t col = game->state.first * block_cols; col < end; col++) {
        const struct starry_band band = game->state.bands[col / block_cols];
        size_t multiplier = band.low + band.count;
        int64_t score = -1;
        while (score < 0 && multiplier > band.low)
            score = starry_score_at(&game->state, game->lanes->lane_bytes, col, --multiplier);
        if (score >= 0 && score + (int64_t)multiplier * sum > most)
            most = score + (int64_t)multiplier * sum,
            winner = (struct starry_place){col, multiplier};
    }
    return winner;
}

/* With tiny blocks it is left as bad as can be: no more stars, or nothing else. */
static lode_status make_first_guess(struct starry_game *game, struct starry_sieve *sieve,
                                    const void *saved, double share)
{
    const struct starry_place start = most_promising(game);
    const size_t rows = game->board->rows;
    const bool tiny = game->solver->tiny_blocks && rows % 3 > 0;
    const int64_t stars = tiny ? (int64_t)((rows % 3 - 1) * rows)
                               : game->outlooks[game->row / OUTLOOK_ROWS].most_stars * 3 / 4;
    sieve->guesses[starry_guess_index(game->row)] = (int64_t)start.multiplier;
    guess_between(sieve->guesses, game->row, rows, (int64_t)start.multiplier + stars);
    if (tiny)
        return LODE_OK;

    const size_t block = start.col / starry_block_cols(game);
    const size_t width = min_size(STRIP_COLS / starry_block_cols(game), game->blocks);
    const size_t first = min_size(block - min_size(block, width / 2), game->blocks - width);
    game->window = (struct starry_blocks){first, first + width};
    starry_choose_knots(game, sieve, FEWEST_KNOTS, true);
    const lode_status status = play_round(game, sieve, saved, share);
    sieve->checkpoints = NULL; /* they hold only within the strip */
    return status;
}

static size_t guesses_bytes(const lode_grid *board)
{
    return (starry_guess_index(board->rows) + 1) * sizeof(int64_t);
}

static lode_status tighten(struct starry_game *game, struct starry_sieve *sieve)
{
    lode_solver *solver = game->solver;
    const lode_grid *board = game->board;
    const size_t row = game->row;
    solver->span = take_share(solver, (double)(row - sieve->span_starts) /
                                          (double)(board->rows - sieve->span_starts));
    sieve->span_starts = row;
    const size_t knots =
        solver->tiny_blocks ? FEWEST_KNOTS * (1 + (size_t)sieve->rounds) : next_knots(game, sieve);
    const double cost = round_cost(game, knots, board->cols);
    const double all = cost + sifted_cost(game);

    sieve->guesses = solver_scratch(solver, SCRATCH_GUESSES, guesses_bytes(board));
    void *saved = solver_scratch(solver, SCRATCH_LINES, starry_saved_bytes(game));
    if (!sieve->guesses || !saved) {
        sieve->given_up = true;
        return LODE_OK;
    }
    starry_save(game, saved);
    if (sieve->rounds == 0) {
        const double strip = strip_cost(game);
        const lode_status status = make_first_guess(game, sieve, saved, strip / (strip + all));
        if (status != LODE_OK || sieve->given_up)
            return status;
    }
    sieve->rounds++;
    starry_choose_knots(game, sieve, knots, false);
    const lode_status status = play_round(game, sieve, saved, cost / all);
    if (status == LODE_OK)
        sift(game, sieve);
    return status;
}

lode_status starry_advance(struct starry_game *game, struct starry_sieve *sieve)
{
    lode_status status = starry_sifted_turn(game, sieve);
    if (status == LODE_OK && round_is_due(game, sieve))
        status = tighten(game, sieve);
    if (status == LODE_OK && !solver_go_on(game->solver, game->row - sieve->span_starts,
                                           game->board->rows - sieve->span_starts))
        return LODE_CANCELLED;
    return status;
}

size_t starry_sieve_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                          const lode_grid *board, size_t threads)
{
    if (board->rows <= (solver->tiny_blocks ? CLIMB_ROWS : FEWEST_ROWS))
        return 0;
    const size_t knots = starry_knot_count((int64_t)board->rows, board->cols, MOST_ROUNDS);
    return plus(plus(guesses_bytes(board), starry_most_saved_bytes(kernel, board)),
                starry_most_climb_bytes(solver, board, knots, threads));
}
