/* Gold Mine with the reference or a tile kernel. */
#include "drivers.h"

static struct mine mine_of(const lode_solver *solver, const lode_grid *grid)
{
    return (struct mine){*grid, solver->sweep == LODE_SWEEP_DOWN, solver->goal == LODE_MIN};
}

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

static lode_status solve(lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                         struct grid_answer *answer)
{
    const struct mine mine = mine_of(solver, grid);
    if (kernel->role == KERNEL_REFERENCE)
        return solve_by_reference(solver, &mine, answer);
    if (answer->path)
        return gold_path(solver, kernel->code.gold, &mine, &answer->score, answer->path);
    struct gold_sweep sweep = {kernel->code.gold, mine, NULL, answer->line, 0};
    const lode_status status = gold_sweep(solver, &sweep);
    answer->score = sweep.best;
    return status;
}

static struct need need(const lode_solver *solver, const struct kernel *kernel,
                        const lode_grid *grid, lode_task task)
{
    const struct mine mine = mine_of(solver, grid);
    size_t bytes;
    if (kernel->role == KERNEL_REFERENCE)
        bytes = reference_bytes(grid);
    else if (task == LODE_TASK_PATH)
        return gold_path_need(solver, kernel->code.gold, &mine);
    else
        return gold_sweep_need(solver, kernel->code.gold, &mine);
    return (struct need){bytes, bytes};
}

static size_t alone_bytes(const lode_solver *solver, const struct kernel *kernel,
                          const lode_grid *grid)
{
    struct mine mine = mine_of(solver, grid);
    mine.grid.cells = NULL; /* a batch asks once for each shape, whatever the addresses */
    if (kernel->role == KERNEL_REFERENCE || !gold_is_one_tile(solver, kernel->code.gold, &mine))
        return 0;
    return kernel->code.gold->scratch_bytes(&mine, mine_width(&mine));
}

static int64_t alone(const lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                     const void *next, void *scratch)
{
    const struct gold_sweep sweep = {.kernel = kernel->code.gold, .mine = mine_of(solver, grid)};
    return gold_one_tile(&sweep, next, scratch);
}

const struct grid_methods gold_methods = {solve, need, alone_bytes, alone};
