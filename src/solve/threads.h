/*
 * How many threads a solve gets.
 *
 * A team repays itself in microseconds when it is awake on idle cores. But starting one, or waiting
 * once for a member that the system has descheduled, can cost milliseconds. So by default a solve
 * takes that risk only if it is long enough to bear it, or if earlier solves have built up a
 * `budget` for such overhead. The budget works like a token bucket, and counts seconds:
 *
 *     it rises    by the time spent solving alone, and by the time that a team saves
 *     it falls    by several times the time that a team loses
 *
 * A short solve that the budget does not cover takes only CPUs that are idle. Losses therefore stay
 * a small part of the whole, on a cold machine and on an oversubscribed one. Each calling thread
 * has its own budget, as it has its own OpenMP threads.
 *
 * Under a millisecond, whether a team gains at all depends on the CPU. There a solver tries a few
 * solves each way now and then, and keeps to the faster.
 */
#ifndef SOLVE_THREADS_H
#define SOLVE_THREADS_H

#include "solver.h"

/* How much a solve could gain from threads. */
struct demand {
    int threads;    /* the most that could be of use */
    double seconds; /* roughly what one would take */
};

/* For `items` cells, fish or squares, which can be cut into at most `parts`. It is quick. */
struct demand demand_for(const lode_solver *solver, lode_problem problem, lode_type type,
                         size_t items, size_t parts);

/* A quicker test still, for the smallest inputs: false means that demand_for() gives one thread. */
static inline bool solver_may_use_threads(const lode_solver *solver, size_t items)
{
    return solver->threads > 1 || (solver->threads == 0 && items > 1 << 14);
}

/* How many of them to ask OpenMP for now. */
int threads_to_start(lode_solver *solver, struct demand demand);

/* Notes how long a solve took with what threads_to_start() gave. */
void threads_note(lode_solver *solver, struct demand demand, int threads, double seconds);

/* Whether a team that has started may share its next round. */
bool threads_within_budget(const lode_solver *solver, struct demand demand);

/* `seconds` is negative for a loss. */
void threads_add_to_budget(const lode_solver *solver, double seconds);

#endif
