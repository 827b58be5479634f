/* Starry Field with any row of the kernel table. A board without stars is Gold Mine swept down. */
#include "drivers.h"
#include "starry_bounds.h"
#include "starry_path.h"

#include <string.h>

/* A board is small if the scratch for its worst case is. Most of that is never touched. */
enum { SMALL_BOARD_BYTES = 4 << 20 };

enum { PANEL_ASPECT = 64, LEAST_PANEL_COLS = 1 << 14, TINY_PANEL_COLS = 70 };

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

static struct mine mine_of(const lode_solver *solver, const lode_grid *board)
{
    return (struct mine){.grid = *board, .down = true, .cpu = solver->cpu};
}

static size_t reference_bytes(const lode_grid *board, size_t multipliers, bool path)
{
    return times(times((path ? board->rows : 2) * board->cols, multipliers), sizeof(int64_t));
}

static lode_status solve_by_reference(lode_solver *solver, const lode_grid *board,
                                      struct grid_answer *answer)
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

/* ---- Boards with stars ---- */

/*
 * A path spans no more columns than the board has rows. So a very wide board is solved as panels
 * that overlap by that much, one after another in the same memory. This is their width.
 */
static size_t panel_cols(const lode_solver *solver, const lode_grid *board)
{
    const size_t cols = solver->tiny_blocks
                            ? board->rows + TINY_PANEL_COLS
                            : max_size(PANEL_ASPECT * board->rows, LEAST_PANEL_COLS);
    return board->cols > 2 * cols ? cols : board->cols;
}

struct board_solve {
    lode_solver *solver;
    const struct starry_kernel *kernel;
    const lode_grid *board;
    struct grid_answer *answer;
};

static lode_status solve_panel(const struct board_solve *board_solve, struct team *team,
                               const lode_grid *panel, int64_t *score, size_t *path)
{
    struct starry_sweep sweep = {board_solve->solver, team, board_solve->kernel, .board = panel};
    lode_status status = starry_start(&sweep);
    if (status == LODE_OK && path)
        status = starry_path(&sweep, path);
    struct starry_search search;
    starry_search_open(&search);
    while (status == LODE_OK && !path && sweep.row < panel->rows)
        status = starry_advance(&sweep, &search);
    *score = sweep.best;
    return status;
}

static lode_status lead(void *context, struct team *team)
{
    const struct board_solve *board_solve = context;
    const lode_grid *board = board_solve->board;
    struct grid_answer *answer = board_solve->answer;
    const size_t cols = panel_cols(board_solve->solver, board), rows = board->rows;
    if (cols == board->cols)
        return solve_panel(board_solve, team, board, &answer->score, answer->path);

    const size_t panels = divide_up(board->cols - (rows - 1), cols - (rows - 1));
    const double start = board_solve->solver->span.start;
    const double share =
        board_solve->solver->span.length / (double)(panels + (answer->path != NULL));
    size_t best_left = 0;
    answer->score = 0;
    for (size_t i = 0; i < panels; i++) {
        const size_t left = i * (cols - (rows - 1));
        const lode_grid panel = grid_part(board, 0, left, rows, min_size(cols, board->cols - left));
        board_solve->solver->span = (struct progress_span){start + (double)i * share, share};
        int64_t score;
        const lode_status status = solve_panel(board_solve, team, &panel, &score, NULL);
        if (status != LODE_OK)
            return status;
        if (score > answer->score)
            answer->score = score, best_left = left;
    }
    if (!answer->path)
        return LODE_OK;
    const lode_grid panel =
        grid_part(board, 0, best_left, rows, min_size(cols, board->cols - best_left));
    board_solve->solver->span = (struct progress_span){start + (double)panels * share, share};
    const lode_status status = solve_panel(board_solve, team, &panel, &answer->score, answer->path);
    for (size_t row = 0; status == LODE_OK && row < rows; row++)
        answer->path[row] += best_left;
    return status;
}

static struct need starred_need(const lode_solver *solver, const struct starry_kernel *kernel,
                                const lode_grid *board, bool path)
{
    const lode_grid panel = {board->cells, LODE_U8, board->rows, panel_cols(solver, board),
                             board->stride};
    const size_t threads = (size_t)starry_demand(solver, board).threads;
    struct need need = starry_sweep_need(kernel, &panel, threads);
    need.most = plus(plus(need.most, starry_search_bytes(solver, kernel, &panel, threads)),
                     path ? starry_path_bytes(solver, kernel, &panel) : 0);
    return need;
}

/* ---- Any board ---- */

static lode_status solve(lode_solver *solver, const struct kernel *kernel, const lode_grid *board,
                         struct grid_answer *answer)
{
    if (kernel->role == KERNEL_REFERENCE)
        return solve_by_reference(solver, board, answer);
    if (!has_stars(board))
        return gold_answer(solver, gold_twin(kernel), mine_of(solver, board), answer);
    return team_run(solver, starry_demand(solver, board), lead,
                    &(struct board_solve){solver, kernel->code.starry, board, answer});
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
    const struct mine mine = mine_of(solver, board);
    const struct need starless =
        (path ? gold_path_need : gold_sweep_need)(solver, gold_twin(kernel), &mine);
    const struct need starred = starred_need(solver, kernel->code.starry, board, path);
    return (struct need){min_size(starless.least, starred.least),
                         max_size(starless.most, starred.most)};
}

static struct small_grid small(const lode_solver *solver, const struct kernel *kernel,
                               const lode_grid *board)
{
    if (kernel->role == KERNEL_REFERENCE)
        return (struct small_grid){0, 1};
    const struct mine mine = mine_of(solver, board);
    const struct starry_kernel *code = kernel->code.starry;
    const size_t games =
        code->games_at_once > 1 && starry_suits_games(board) ? code->games_at_once : 1;
    const size_t bytes = max_size(
        max_size(starry_fixed_bytes(code, board), games > 1 ? starry_games_bytes(board) : 0),
        gold_twin(kernel)->scratch_bytes(&mine, board->cols));
    return (struct small_grid){bytes <= SMALL_BOARD_BYTES ? bytes : 0, games};
}

static int64_t alone(const lode_solver *solver, const struct kernel *kernel, const lode_grid *board,
                     const void *next, void *scratch)
{
    if (has_stars(board)) {
        struct starry_sweep sweep = {(lode_solver *)solver, .kernel = kernel->code.starry,
                                     .board = board};
        for (starry_start_in(&sweep, scratch); sweep.row < board->rows;)
            starry_advance_tiles(&sweep);
        return sweep.best;
    }
    const struct gold_sweep gold_sweep = {.kernel = gold_twin(kernel),
                                          .mine = mine_of(solver, board)};
    return gold_one_tile(&gold_sweep, next, scratch);
}

/* Lanes of 32 bits take half of the boards at a time. */
static void together(const lode_solver *solver, const lode_grid *shape, const char *const *cells,
                     const char *const *next, int64_t *scores, void *scratch)
{
    const struct starry_kernel *kernel = solver->kernels[LODE_STARRY]->code.starry;
    if (kernel->games[0](shape, cells, next, scores, scratch))
        return;
    for (size_t first = 0; first < kernel->games_at_once; first += kernel->games_at_once / 2)
        kernel->games[1](shape, cells + first, next + first, scores + first, scratch);
}

const struct grid_methods starry_methods = {solve, need, small, alone, together};
