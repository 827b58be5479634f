/*
 * Playing Starry Field with bounds on what can still be earned, where that pays.
 *
 *     starry_bounds.c    when to make bounds, the real path that sets the bar, and sifting
 *     starry_knots.c     where the knots lie, and which lanes hold the bounds
 *     starry_climb.c     the sweep upwards that makes them, in tiles and threads
 */
#ifndef SOLVE_STARRY_BOUNDS_H
#define SOLVE_STARRY_BOUNDS_H

#include "starry/bounds.h"
#include "starry_game.h"

/* Bounds at evenly spaced rows, and the score that a state must be able to reach. */
struct starry_sieve {
    struct starry_knots knots;
    const struct starry_bounds *checkpoints; /* NULL if there are none */
    size_t top;                              /* the row of the first */
    size_t spacing;
    size_t first_col;
    int64_t bar;
    int64_t *guesses; /* by starry_guess_index() */
    bool given_up;    /* for want of memory */
    int rounds;
    int refinements;    /* rounds whose guess was good, so that only more knots can better them */
    size_t span_starts; /* the row at which the solver's span of progress does */
};

/* A guess is kept for every CLIMB_ROWS rows, and for the end of the board. */
static inline size_t starry_guess_index(size_t row)
{
    return divide_up(row, CLIMB_ROWS);
}

void starry_sieve_open(struct starry_sieve *sieve);

/* Plays a turn, and drops what cannot reach the bar. */
lode_status starry_sifted_turn(struct starry_game *game, const struct starry_sieve *sieve);

/* The same for the first pass down a board, which also reports progress and makes the bounds. */
lode_status starry_advance(struct starry_game *game, struct starry_sieve *sieve);

/* The most scratch that a sieve takes. */
size_t starry_sieve_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                          const lode_grid *board, size_t threads);

/* ---- Knots ---- */

enum { FEWEST_KNOTS = 16, MOST_BOUNDED_ROWS = 1 << 24 };

/* How many serve a board on which a path can still take `stars`. */
size_t starry_knot_count(int64_t stars, size_t cols, int refinements);

/* Lays them out for the game's remaining rows and the sieve's guess, which may be `rough`. */
void starry_choose_knots(const struct starry_game *game, struct starry_sieve *sieve, size_t count,
                         bool rough);

/* What the range of some rows' bounds depends on. */
struct starry_stakes {
    size_t rows;
    int64_t largest;
    int64_t most_sum;
    int64_t first_guess;
    int64_t last_guess;
};

/* Sets the lanes: of 32 bits if one of these scales makes those hold every bound. */
void starry_choose_lanes(struct starry_knots *knots, struct starry_stakes stakes, int least_scale,
                         int most_scale);

/* ---- Climbing ---- */

/* Sets the sieve's checkpoints for the game's window, from the last row up to the game's own. */
lode_status starry_climb(const struct starry_game *game, struct starry_sieve *sieve);
size_t starry_most_climb_bytes(const lode_solver *solver, const lode_grid *board, size_t knots,
                               size_t threads);

#endif
