/*
 * Sweeping Starry Field with bounds on what can still be earned, where that pays.
 *
 *     starry_bounds.c      when to make bounds, the greedy pass, and filtering by bound
 *     starry_knots.c       where the knots lie, and which lanes hold the bounds
 *     starry_backward.c    the backward pass that makes them, in tiles and threads
 */
#ifndef SOLVE_STARRY_BOUNDS_H
#define SOLVE_STARRY_BOUNDS_H

#include "starry/bounds.h"
#include "starry_sweep.h"

/* The state of the branch and bound: bounds at evenly spaced rows, and the score to reach. */
struct starry_search {
    struct starry_knots knots;
    const struct starry_bounds *checkpoints; /* NULL if there are none */
    size_t top;                              /* the row of the first */
    size_t spacing;
    size_t first_col;
    int64_t incumbent; /* the best score of a real path so far */
    int64_t *guesses;  /* by starry_guess_index() */
    bool given_up;     /* for want of memory */
    int rounds;
    int refinements;    /* rounds whose guess was good, so that only more knots can better them */
    size_t span_starts; /* the row at which the solver's span of progress does */
};

/* A guess is kept for every BACKWARD_ROWS rows, and for the end of the board. */
static inline size_t starry_guess_index(size_t row)
{
    return divide_up(row, BACKWARD_ROWS);
}

void starry_search_open(struct starry_search *search);

/* Advances by a row of tiles, and drops the states that cannot reach the incumbent. */
lode_status starry_advance_and_filter(struct starry_sweep *sweep,
                                      const struct starry_search *search);

/* The same for the first pass down a board, which also reports progress and makes the bounds. */
lode_status starry_advance(struct starry_sweep *sweep, struct starry_search *search);

/* The most scratch that a search takes. */
size_t starry_search_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                           const lode_grid *board, size_t threads);

/* ---- Knots ---- */

enum { FEWEST_KNOTS = 16, MOST_BOUNDED_ROWS = 1 << 24 };

/* How many serve a board on which a path can still take `stars`. */
size_t starry_knot_count(int64_t stars, size_t cols, int refinements);

/* Lays them out for the sweep's remaining rows and the search's guess, which may be `rough`. */
void starry_choose_knots(const struct starry_sweep *sweep, struct starry_search *search,
                         size_t count, bool rough);

/* The figures that fix the range of some rows' bounds. */
struct starry_range {
    size_t rows;
    int64_t largest;
    int64_t max_sum;
    int64_t first_guess;
    int64_t last_guess;
};

/* Sets the lanes: of 32 bits if one of these scales makes those hold every bound. */
void starry_choose_lanes(struct starry_knots *knots, struct starry_range range, int least_scale,
                         int most_scale);

/* ---- The backward pass ---- */

/* Sets the search's checkpoints for the sweep's window, from the last row up to the sweep's own. */
lode_status starry_backward_pass(const struct starry_sweep *sweep, struct starry_search *search);
size_t starry_most_backward_bytes(const lode_solver *solver, const lode_grid *board, size_t knots,
                                  size_t threads);

#endif
