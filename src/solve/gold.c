/* Gold Mine with the reference or a tile kernel. */
#include "drivers.h"

static size_t reference_bytes(const lode_grid *grid)
{
    return times(grid->rows * grid->cols, sizeof(int64_t));
}

static lode_status solve_by_reference(lode_solver *solver, const struct mine *mine,
                                      struct grid_answer *answer)
{
    int64_t *table = solver_scratch(solver, SCRATCH_TILES, reference_bytes(&mine->grid));
    if (!table)
        return LODE_ERROR_MEMORY;
    answer->score = gold_reference(mine, table, answer->path);
    const size_t cols = mine->grid.cols, last = mine_steps(mine) - 1;
    for (size_t place = 0; answer->line && place < mine_width(mine); place++)
        answer->line[place] = table[mine->down ? last * cols + place : place * cols + last];
    return LODE_OK;
}

lode_status gold_answer(lode_solver *solver, const struct gold_kernel *kernel, struct mine mine,
                        struct grid_answer *answer)
{
    struct gold_path path = {mine, NULL, BEST_PLACE, answer->path, 0};
    struct gold_sweep sweep = {kernel, mine, NULL, answer->line, 0};
    const lode_status status =
        answer->path ? gold_path(solver, kernel, &path) : gold_sweep(solver, &sweep);
    answer->score = answer->path ? path.score : sweep.best;
    return status;
}

static lode_status solve(lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                         struct grid_answer *answer)
{
    const struct mine mine = gold_mine_of(solver, grid);
    return kernel->role == KERNEL_REFERENCE ? solve_by_reference(solver, &mine, answer)
                                            : gold_answer(solver, kernel->code.gold, mine, answer);
}

static struct need need(const lode_solver *solver, const struct kernel *kernel,
                        const lode_grid *grid, lode_task task)
{
    const struct mine mine = gold_mine_of(solver, grid);
    size_t bytes;
    if (kernel->role == KERNEL_REFERENCE)
        bytes = reference_bytes(grid);
    else if (task == LODE_TASK_PATH)
        return gold_path_need(solver, kernel->code.gold, &mine);
    else
        return gold_sweep_need(solver, kernel->code.gold, &mine);
    return (struct need){bytes, bytes};
}

static struct small_grid small(const lode_solver *solver, const struct kernel *kernel,
                               const lode_grid *grid)
{
    struct mine mine = gold_mine_of(solver, grid);
    mine.grid.cells = NULL; /* a batch asks once for each shape, whatever the addresses */
    if (kernel->role == KERNEL_REFERENCE || !gold_is_one_tile(solver, kernel->code.gold, &mine))
        return (struct small_grid){0, 1};
    const size_t bytes = kernel->code.gold->scratch_bytes(&mine, mine_width(&mine));
    const struct gold_kernel *widest = gold_games_kernel(solver);
    const size_t games = widest ? widest->games_at_once(&mine, false) : 1;
    return (struct small_grid){max_size(bytes, games > 1 ? widest->games_bytes(&mine, false) : 0),
                               games};
}

static int64_t alone(const lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                     const void *next, void *scratch)
{
    const struct gold_sweep sweep = {.kernel = kernel->code.gold,
                                     .mine = gold_mine_of(solver, grid)};
    return gold_one_tile(&sweep, next, scratch);
}

static void together(const lode_solver *solver, const lode_grid *shape, const char *const *cells,
                     const char *const *next, int64_t *scores, void *scratch)
{
    gold_games_kernel(solver)->advance_games(&(struct gold_games){
        gold_mine_of(solver, shape), false, cells, next, NULL, scores, scratch});
}

const struct grid_methods gold_methods = {solve, need, small, alone, together};
