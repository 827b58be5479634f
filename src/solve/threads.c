#include "threads.h"

#include "affinity.h"
#include "cells.h"
#include "resources.h"

#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#define SECONDS_A_THREAD 8e-6 /* the least work that repays a thread which is awake */
#define RISKED_SECONDS 8e-3   /* what a team may lose: a few of the scheduler's time slices */
#define MOST_BUDGET (4 * RISKED_SECONDS)
#define MOST_DEFICIT 1.0
#define LOSS_WEIGHT 8
#define LONG_SOLVE 0.1   /* it can bear loading hwloc's topology, and busy CPUs */
#define TRIAL_LIMIT 1e-3 /* below this, only a trial tells whether a team gains */

enum { TRIES = 4, SOLVES_A_TRIAL = 128 };

static _Thread_local double budget;

/*
 * A forked child has none of its parent's other threads, but gcc's OpenMP runtime would wait for
 * them for ever. It cannot be asked whether it has any, and the caller may have started them. So
 * the child of any process with several threads solves alone.
 */
static _Thread_local bool forks_with_threads;
static bool lost_threads;

static void before_fork(void)
{
    struct stat tasks; /* a folder has two links, and one for each folder in it */
    forks_with_threads = stat("/proc/self/task", &tasks) != 0 || tasks.st_nlink != 3;
}

static void in_forked_child(void)
{
    lost_threads |= forks_with_threads;
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(before_fork, NULL, in_forked_child);
}

/* The vector kernels on a middling CPU. Within a factor of three is near enough. */
static double seconds_for(const lode_solver *solver, lode_problem problem, lode_type type,
                          size_t items)
{
    const double bytes = (double)items * (double)(cell_bytes(type) + (problem == LODE_FISHING));
    if (problem == LODE_STARRY)
        return 4e-9 * bytes;
    return (problem == LODE_GOLD && solver->sweep == LODE_SWEEP_RIGHT ? 0.2e-9 : 0.08e-9) * bytes;
}

struct demand demand_for(const lode_solver *solver, lode_problem problem, lode_type type,
                         size_t items, size_t parts)
{
    struct demand demand = {1, seconds_for(solver, problem, type, items)};
    const struct kernel *kernel = solver->kernels[problem];
    if (parts < 2 || !kernel || !kernel->threaded || lost_threads)
        return demand;
    if (solver->threads > 0) {
        demand.threads = (int)min_size((size_t)solver->threads, parts);
    } else if (demand.seconds >= 2 * SECONDS_A_THREAD) {
        size_t threads = min_size(parts, (size_t)omp_get_max_threads());
        if (solver->cpu_count > 0)
            threads = min_size(threads, solver->cpu_count);
        demand.threads = (int)fmin((double)threads, demand.seconds / SECONDS_A_THREAD);
    }
    return demand;
}

static bool trial_favours_team(struct thread_trial *trial, double expected)
{
    if (fabs(expected - trial->expected) > trial->expected / 2 || trial->solves == SOLVES_A_TRIAL)
        *trial = (struct thread_trial){expected, {INFINITY, INFINITY}, 0};
    const unsigned stage = trial->solves++ / TRIES;
    return stage < 2 ? stage : trial->best[1] < trial->best[0];
}

void threads_note(lode_solver *solver, struct demand demand, int threads, double seconds)
{
    double *best = &solver->trial.best[threads > 1];
    if (solver->threads == 0 && demand.seconds < TRIAL_LIMIT && solver->trial.solves <= 2 * TRIES)
        *best = fmin(*best, seconds / demand.seconds);
    if (threads == 1)
        threads_add_to_budget(solver, seconds);
}

int threads_to_start(lode_solver *solver, struct demand demand)
{
    if (solver->threads > 0 || demand.threads == 1)
        return demand.threads;
    if ((demand.seconds < TRIAL_LIMIT && !trial_favours_team(&solver->trial, demand.seconds)) ||
        budget + demand.seconds < RISKED_SECONDS)
        return 1;
    int64_t threads = solver->cpu_count > 0 ? usable_threads() : unpinned_threads();
    /* A short solve with a small budget takes only the caller's own CPU and the idle ones. */
    if (budget < RISKED_SECONDS && demand.seconds < LONG_SOLVE)
        threads = min_i64(threads, 1 + sysconf(_SC_NPROCESSORS_ONLN) - runnable_threads(""));
    return (int)max_i64(min_i64(threads, demand.threads), 1);
}

bool threads_within_budget(const lode_solver *solver, struct demand demand)
{
    return solver->threads > 0 || budget + demand.seconds > 0;
}

void threads_add_to_budget(const lode_solver *solver, double seconds)
{
    if (solver->threads == 0)
        budget = fmin(fmax(budget + (seconds < 0 ? LOSS_WEIGHT : 1) * seconds, -MOST_DEFICIT),
                      MOST_BUDGET);
}

bool solver_gains_by_pinning(const lode_solver *solver, lode_problem problem, size_t items)
{
    const struct demand demand = demand_for(solver, problem, LODE_U8, items, SIZE_MAX);
    return demand.threads > 1 && demand.seconds >= LONG_SOLVE;
}
