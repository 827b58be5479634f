/* Many grids: threads take the small ones whole, then share each large one in turn. */
#include "drivers.h"
#include "team.h"
#include "variant.h"

#include <stdatomic.h>

/* A thread takes about this many cells at a time, and progress is reported every so many takes. */
enum { CELLS_A_TAKE = 1 << 17, TAKES_A_REPORT = 64 };

struct job {
    const lode_solver *solver;
    const struct grid_methods *methods;
    const struct kernel *kernel;
    const lode_grid *grids;
    int64_t *scores;
    size_t count;
    bool all_small;
    size_t take;
    char *scratch;
    size_t scratch_bytes;
    _Atomic size_t next;
};

static bool is_small(const struct job *job, size_t index)
{
    return job->all_small ||
           job->methods->alone_bytes(job->solver, job->kernel, &job->grids[index]) > 0;
}

static void solve_small_grids(void *context, struct member *member)
{
    struct job *job = context;
    void *scratch = job->scratch + member->index * job->scratch_bytes;
    for (size_t takes = 1;; takes++) {
        const size_t first = atomic_fetch_add(&job->next, job->take);
        if (first >= job->count ||
            (takes % TAKES_A_REPORT == 0 && !team_go_on(member, first, job->count)))
            return;
        for (size_t i = first; i < min_size(first + job->take, job->count); i++)
            if (is_small(job, i))
                job->scores[i] =
                    job->methods->alone(job->solver, job->kernel, &job->grids[i], scratch);
    }
}

static bool same_shape(const lode_grid *a, const lode_grid *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->type == b->type;
}

lode_status batch_solve(lode_solver *solver, const struct grid_methods *methods,
                        const struct kernel *kernel, const lode_grid *grids, size_t count,
                        int64_t *scores)
{
    struct job job = {.solver = solver,
                      .methods = methods,
                      .kernel = kernel,
                      .grids = grids,
                      .scores = scores,
                      .count = count};
    size_t small_count = 0, small_cells = 0, all_cells = 0, bytes = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !same_shape(&grids[i], &grids[i - 1]))
            bytes = methods->alone_bytes(solver, kernel, &grids[i]);
        job.scratch_bytes = max_size(job.scratch_bytes, round_up(bytes, CACHE_LINE));
        all_cells = plus(all_cells, grids[i].rows * grids[i].cols);
        small_cells += bytes > 0 ? grids[i].rows * grids[i].cols : 0;
        small_count += bytes > 0;
    }

    lode_status status = LODE_OK;
    if (small_count > 1) {
        const int threads = solver_threads(solver, kernel->problem, small_cells, small_count);
        job.all_small = small_count == count;
        job.take = min_size(divide_up(CELLS_A_TAKE, small_cells / small_count),
                            divide_up(count, 4 * (size_t)threads));
        job.scratch = solver_scratch(solver, SCRATCH_TILES, (size_t)threads * job.scratch_bytes);
        solver->span.length = (double)small_cells / (double)all_cells;
        status =
            job.scratch ? team_run(solver, threads, solve_small_grids, &job) : LODE_ERROR_MEMORY;
    } else {
        solver->span.length = 0;
    }

    double done = solver->span.length;
    for (size_t i = 0; i < count && status == LODE_OK && !job.all_small; i++) {
        if (small_count > 1 && is_small(&job, i))
            continue;
        const double share = (double)(grids[i].rows * grids[i].cols) / (double)all_cells;
        solver->span = (struct progress_span){done, share};
        if (i > 0 && !solver_go_on(solver, 0, 1))
            return LODE_CANCELLED;
        struct answer answer = {0};
        status = methods->solve(solver, kernel, &grids[i], &answer);
        scores[i] = answer.score;
        done += share;
    }
    return status;
}
