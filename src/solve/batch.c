/* Many grids: threads take the small ones whole, then share each large one in turn. */
#include "drivers.h"
#include "variant.h"

/* A thread takes about this many cells at a time, and progress is reported every so many takes. */
enum { CELLS_A_TAKE = 1 << 17, TAKES_A_REPORT = 64, MOST_TAKES = 1 << 30 };

struct job {
    lode_solver *solver;
    struct team *team;
    const struct grid_methods *methods;
    const struct kernel *kernel;
    const lode_grid *grids;
    int64_t *scores;
    size_t count;
    bool all_small;
    size_t take;
    char *scratch;
    size_t scratch_bytes;
};

static bool is_small(const struct job *job, size_t index)
{
    return job->all_small ||
           job->methods->alone_bytes(job->solver, job->kernel, &job->grids[index]) > 0;
}

static void solve_small_grids(void *context, size_t take, size_t next_take, size_t member)
{
    const struct job *job = context;
    void *scratch = job->scratch + member * job->scratch_bytes;
    for (size_t i = take * job->take; i < min_size(next_take * job->take, job->count); i++) {
        const void *next = i + 1 < job->count ? job->grids[i + 1].cells : NULL;
        if (is_small(job, i))
            job->scores[i] =
                job->methods->alone(job->solver, job->kernel, &job->grids[i], next, scratch);
    }
    if (next_take % TAKES_A_REPORT == 0 && next_take * job->take <= job->count)
        team_go_on(job->team, member, TAKES_A_REPORT * job->take, job->count);
}

static lode_status lead(void *context, struct team *team)
{
    struct job *job = context;
    job->team = team;
    job->take = min_size(job->take, divide_up(job->count, 4 * team_size(team)));
    job->take = max_size(job->take, divide_up(job->count, MOST_TAKES));
    job->scratch = solver_scratch(job->solver, SCRATCH_TILES, team_size(team) * job->scratch_bytes);
    if (!job->scratch)
        return LODE_ERROR_MEMORY;
    team_share(team, divide_up(job->count, job->take), 1, solve_small_grids, job);
    return team_cancelled(team) ? LODE_CANCELLED : LODE_OK;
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
        job.all_small = small_count == count;
        job.take = divide_up(CELLS_A_TAKE, small_cells / small_count);
        solver->span.length = (double)small_cells / (double)all_cells;
        status = team_run(solver,
                          crowd_for(solver, kernel->problem, grids->type, small_cells, small_count),
                          lead, &job);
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
