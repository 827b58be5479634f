/* What lode's own programs need from the library beyond lode.h. Not installed. */
#ifndef SOLVE_INTERNAL_H
#define SOLVE_INTERNAL_H

#include "cpu_traits.h"
#include "fishing/fishing.h"
#include "lode.h"

#include <stdbool.h>

/*
 * Whether a solve of this many cells or fish could use several threads, for long enough to repay
 * planning a list of CPUs. It does not touch hwloc.
 */
bool solver_gains_by_pinning(const lode_solver *solver, lode_problem problem, size_t items);

/*
 * Shrinks tiles, chunks and checkpoint intervals to a few vectors, so that inputs of a few hundred
 * cells a side cross every boundary that huge ones do. For checks only: it is slow.
 */
void solver_use_tiny_blocks(lode_solver *solver, bool tiny);

/* Has the kernels choose the methods that they would on another CPU, so that any CPU checks all. */
void solver_tune_for(lode_solver *solver, struct cpu_traits cpu);

/*
 * Gold Mine, resumed. `line` holds the best scores just before the grid's first line along the
 * solver's sweep (all 0 to start), and receives those of its last line. No move leaves the grid, so
 * for a slab of a wider grid, n steps spoil n scores at each cut edge. It uses the solver's kernel
 * and threads; the reference and the rungs do not resume, and give LODE_ERROR_UNSUPPORTED. Scores
 * of floats are as in float_scores.h, and the thread must have the default mode of arithmetic.
 */
lode_status gold_resume(lode_solver *solver, const lode_grid *grid, int64_t *line);

/*
 * Under the same terms, fills `places` with a best path from `line` that ends at *place, and moves
 * *place to where it stands in `line`.
 */
lode_status gold_trace_back(lode_solver *solver, const lode_grid *grid, const int64_t *line,
                            size_t *place, size_t *places);

/* Fishing: summarises a chunk with the solver's kernel and threads, under the same terms. */
lode_status fishing_summarise(lode_solver *solver, const lode_fish *fish,
                              struct fishing_summary *summary);

/* Fishing: plays on through a chunk with the solver's kernel, on one thread. */
lode_status fishing_resume(lode_solver *solver, const lode_fish *fish, struct fishing_trace *trace);

#endif
