/* Starry Field with any row of the kernel table. A board without stars is Gold Mine swept down. */
#include "drivers.h"
#include "starry_game.h"

#include <string.h>

/* A board is small if the scratch for its worst case is. Most of that is never touched. */
enum { SMALL_BOARD_BYTES = 4 << 20 };

static bool has_stars(const lode_grid *board)
{
    for (size_t row = 0; row < board->rows; row++)
        if (memchr(grid_part(board, row, 0, 1, board->cols).cells, LODE_STAR, board->cols))
            return true;
    return false;
}

static const struct gold_kernel *gold_twin(const struct kernel *kernel)
{
    return kernel_find(LODE_GOLD, kernel->name)->code.gold;
}

static struct mine mine_of(const lode_grid *board)
{
    return (struct mine){.grid = *board, .down = true};
}

static size_t reference_bytes(const lode_grid *board, size_t multipliers, bool path)
{
    return times(times((path ? board->rows : 2) * board->cols, multipliers), sizeof(int64_t));
}

static lode_status solve_by_reference(lode_solver *solver, const lode_grid *board,
                                      struct answer *answer)
{
    int64_t *lines = solver_scratch(solver, SCRATCH_LINES, reference_bytes(board, 1, false));
    if (!lines)
        return LODE_ERROR_MEMORY;
    const size_t multipliers = starry_reference_multipliers(board, lines);
    int64_t *scores =
        solver_scratch(solver, SCRATCH_TILES, reference_bytes(board, multipliers, answer->path));
    if (!scores)
        return LODE_ERROR_MEMORY;
    answer->score = starry_reference(board, multipliers, scores, answer->path);
    return LODE_OK;
}

static lode_status solve_as_gold(lode_solver *solver, const struct kernel *kernel,
                                 const lode_grid *board, struct answer *answer)
{
    struct gold_sweep sweep = {.kernel = gold_twin(kernel), .mine = mine_of(board)};
    if (answer->path)
        return gold_path(solver, sweep.kernel, &sweep.mine, &answer->score, answer->path);
    const lode_status status = gold_sweep(solver, &sweep);
    answer->score = sweep.best;
    return status;
}

static lode_status solve(lode_solver *solver, const struct kernel *kernel, const lode_grid *board,
                         struct answer *answer)
{
    if (kernel->role == KERNEL_REFERENCE)
        return solve_by_reference(solver, board, answer);
    if (!has_stars(board))
        return solve_as_gold(solver, kernel, board, answer);
    if (answer->path)
        return starry_path(solver, kernel->code.starry, board, &answer->score, answer->path);
    struct starry_game game;
    lode_status status = starry_start(solver, kernel->code.starry, board, &game);
    if (status == LODE_OK)
        status = starry_play(solver, &game, board->rows);
    answer->score = game.best;
    return status;
}

static struct need need(const lode_solver *solver, const struct kernel *kernel,
                        const lode_grid *board, lode_task task)
{
    const bool path = task == LODE_TASK_PATH;
    if (kernel->role == KERNEL_REFERENCE) {
        const size_t lines = reference_bytes(board, 1, false);
        return (struct need){plus(lines, reference_bytes(board, 1, path)),
                             plus(lines, reference_bytes(board, board->rows + 1, path))};
    }
    const struct mine mine = mine_of(board);
    const struct need starless =
        (path ? gold_path_need : gold_sweep_need)(solver, gold_twin(kernel), &mine);
    const struct need starred =
        (path ? starry_path_need : starry_need)(solver, kernel->code.starry, board);
    return (struct need){min_size(starless.least, starred.least),
                         max_size(starless.most, starred.most)};
}

static size_t alone_bytes(const lode_solver *solver, const struct kernel *kernel,
                          const lode_grid *board)
{
    (void)solver;
    if (kernel->role == KERNEL_REFERENCE)
        return 0;
    const struct mine mine = mine_of(board);
    const size_t bytes = max_size(starry_alone_bytes(kernel->code.starry, board),
                                  gold_twin(kernel)->scratch_bytes(&mine, board->cols));
    return bytes <= SMALL_BOARD_BYTES ? bytes : 0;
}

static int64_t alone(const lode_solver *solver, const struct kernel *kernel, const lode_grid *board,
                     const void *next, void *scratch)
{
    if (has_stars(board))
        return starry_alone(solver, kernel->code.starry, board, scratch);
    const struct gold_sweep sweep = {.kernel = gold_twin(kernel), .mine = mine_of(board)};
    return gold_one_tile(&sweep, next, scratch);
}

const struct grid_methods starry_methods = {solve, need, alone_bytes, alone};
