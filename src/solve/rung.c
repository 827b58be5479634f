/* Any problem with one of the teaching rungs. */
#include "affinity.h"
#include "drivers.h"
#include "ladder/ladder.h"

enum { RUNG_CELLS_A_THREAD = 1 << 20 };

struct rung_job {
    const struct rung *rung;
    struct rung_call call;
    int64_t score;
};

static void run_rung(void *context, size_t member)
{
    struct rung_job *job = context;
    const int64_t score = job->rung->solve(&job->call);
    if (member == 0)
        job->score = score;
}

/* A rung shares its rows equally and waits at barriers, so by default it needs more to do. */
static int threads_for(const lode_solver *solver, const lode_grid *grid)
{
    const size_t cells = grid->rows * grid->cols;
    size_t parts = grid->cols;
    if (solver->threads == 0)
        parts = min_size(parts, cells / RUNG_CELLS_A_THREAD);
    if (solver->threads == 0 && parts > 1)
        parts = min_size(parts, (size_t)usable_threads());
    return demand_for(solver, LODE_GOLD, LODE_U8, cells, parts).threads;
}

static lode_status solve(lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                         struct grid_answer *answer)
{
    const struct rung *rung = kernel->code.rung;
    const int threads = threads_for(solver, grid);
    void *scratch =
        solver_scratch(solver, SCRATCH_TILES, rung->scratch_bytes(grid->rows, grid->cols, threads));
    if (!scratch)
        return LODE_ERROR_MEMORY;
    struct rung_job job = {
        rung, .call = {grid->cells, grid->rows, grid->cols, grid->stride, .scratch = scratch}};
    lode_status status = LODE_OK;
    if (kernel->threaded)
        status = team_run_region(solver, threads, run_rung, &job);
    else
        run_rung(&job, 0);
    answer->score = job.score;
    return status;
}

static struct need need(const lode_solver *solver, const struct kernel *kernel,
                        const lode_grid *grid, lode_task task)
{
    (void)task;
    const size_t bytes =
        kernel->code.rung->scratch_bytes(grid->rows, grid->cols, threads_for(solver, grid));
    return (struct need){bytes, bytes};
}

/* A batch goes through solve(), a grid at a time. */
static struct small_grid small(const lode_solver *solver, const struct kernel *kernel,
                               const lode_grid *grid)
{
    (void)solver, (void)kernel, (void)grid;
    return (struct small_grid){0, 1};
}

const struct grid_methods rung_methods = {solve, need, small, NULL, NULL};

int64_t fishing_by_rung(const struct rung *rung, const lode_fish *fish)
{
    return rung->solve(&(struct rung_call){fish->colours, fish->count, .values = fish->values});
}
