/* Many grids: threads take the small ones whole, then share each large one in turn. */
#include "drivers.h"
#include "variant.h"

/* A thread takes about this many cells at a time, and progress is reported every so many takes. */
enum { CELLS_A_TAKE = 1 << 17, TAKES_A_REPORT = 64, MOST_TAKES = 1 << 30 };

struct batch {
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

static bool is_small(const struct batch *batch, size_t index)
{
    return batch->all_small ||
           batch->methods->alone_bytes(batch->solver, batch->kernel, &batch->grids[index]) > 0;
}

static void solve_small_grids(void *context, size_t take, size_t next_take, size_t member)
{
    const struct batch *batch = context;
    void *scratch = batch->scratch + member * batch->scratch_bytes;
    for (size_t i = take * batch->take; i < min_size(next_take * batch->take, batch->count); i++) {
        const void *next = i + 1 < batch->count ? batch->grids[i + 1].cells : NULL;
        if (is_small(batch, i))
            batch->scores[i] = batch->methods->alone(batch->solver, batch->kernel, &batch->grids[i],
                                                     next, scratch);
    }
    if (next_take % TAKES_A_REPORT == 0 && next_take * batch->take <= batch->count)
        team_go_on(batch->team, member, TAKES_A_REPORT * batch->take, batch->count);
}

static lode_status lead(void *context, struct team *team)
{
    struct batch *batch = context;
    batch->team = team;
    batch->take = min_size(batch->take, divide_up(batch->count, 4 * team_size(team)));
    batch->take = max_size(batch->take, divide_up(batch->count, MOST_TAKES));
    batch->scratch =
        solver_scratch(batch->solver, SCRATCH_TILES, team_size(team) * batch->scratch_bytes);
    if (!batch->scratch)
        return LODE_ERROR_MEMORY;
    team_share(team, divide_up(batch->count, batch->take), 1, solve_small_grids, batch);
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
    struct batch batch = {.solver = solver,
                          .methods = methods,
                          .kernel = kernel,
                          .grids = grids,
                          .scores = scores,
                          .count = count};
    size_t small_count = 0, small_cells = 0, all_cells = 0, bytes = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !same_shape(&grids[i], &grids[i - 1]))
            bytes = methods->alone_bytes(solver, kernel, &grids[i]);
        batch.scratch_bytes = max_size(batch.scratch_bytes, round_up(bytes, CACHE_LINE));
        all_cells = plus(all_cells, grids[i].rows * grids[i].cols);
        small_cells += bytes > 0 ? grids[i].rows * grids[i].cols : 0;
        small_count += bytes > 0;
    }

    lode_status status = LODE_OK;
    if (small_count > 1) {
        batch.all_small = small_count == count;
        batch.take = divide_up(CELLS_A_TAKE, small_cells / small_count);
        solver->span.length = (double)small_cells / (double)all_cells;
        status = team_run(
            solver, demand_for(solver, kernel->problem, grids->type, small_cells, small_count),
            lead, &batch);
    } else {
        solver->span.length = 0;
    }

    double done = solver->span.length;
    for (size_t i = 0; i < count && status == LODE_OK && !batch.all_small; i++) {
        if (small_count > 1 && is_small(&batch, i))
            continue;
        const double share = (double)(grids[i].rows * grids[i].cols) / (double)all_cells;
        solver->span = (struct progress_span){done, share};
        if (i > 0 && !solver_go_on(solver, 0, 1))
            return LODE_CANCELLED;
        struct grid_answer answer = {0};
        status = methods->solve(solver, kernel, &grids[i], &answer);
        scores[i] = answer.score;
        done += share;
    }
    return status;
}
