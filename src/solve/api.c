/* The solving calls of lode.h: they check their arguments, choose the kernel, and call a driver. */
#include "drivers.h"
#include "float_mode.h"

static lode_status check_kernel(const lode_solver *solver, lode_problem problem, lode_task task,
                                lode_type type, size_t rows)
{
    const struct kernel *kernel = solver->kernels[problem];
    return kernel && kernel_takes(kernel, task, type, rows, solver->sweep, solver->goal)
               ? LODE_OK
               : LODE_ERROR_UNSUPPORTED;
}

static lode_status check_shape(const lode_solver *solver, lode_problem problem, lode_task task,
                               const lode_grid *grid)
{
    const lode_type widest = problem == LODE_GOLD ? LODE_F64 : LODE_U8;
    if ((unsigned)grid->type > widest || grid->rows == 0 || grid->cols == 0 ||
        grid->stride < grid->cols)
        return LODE_ERROR_ARGUMENT;
    if (grid->rows > (problem == LODE_GOLD ? LODE_MAX_GRID_SIDE : LODE_MAX_BOARD_ROWS) ||
        grid->cols > LODE_MAX_GRID_SIDE ||
        times(times(grid->rows, grid->stride), cell_bytes(grid->type)) > PTRDIFF_MAX)
        return LODE_ERROR_TOO_LARGE;
    return check_kernel(solver, problem, task, grid->type, grid->rows);
}

static bool is_aligned(const void *cells, lode_type type)
{
    return ((uintptr_t)cells & (cell_bytes(type) - 1)) == 0;
}

static lode_status check_grid(const lode_solver *solver, lode_problem problem, lode_task task,
                              const lode_grid *grid)
{
    if (!solver || !grid || !grid->cells)
        return LODE_ERROR_ARGUMENT;
    const lode_status status = check_shape(solver, problem, task, grid);
    return status == LODE_OK && !is_aligned(grid->cells, grid->type) ? LODE_ERROR_ARGUMENT : status;
}

static lode_status check_fish_count(const lode_solver *solver, lode_task task, lode_type type,
                                    size_t count)
{
    if (type != LODE_U8 && type != LODE_I32)
        return LODE_ERROR_ARGUMENT;
    if (count > (type == LODE_U8 ? LODE_MAX_FISH : LODE_MAX_I32_FISH))
        return LODE_ERROR_TOO_LARGE;
    return check_kernel(solver, LODE_FISHING, task, type, count);
}

static lode_status check_fish(const lode_solver *solver, lode_task task, const lode_fish *fish)
{
    if (!solver || !fish || (fish->count > 0 && (!fish->colours || !fish->values)))
        return LODE_ERROR_ARGUMENT;
    const lode_status status = check_fish_count(solver, task, fish->type, fish->count);
    return status == LODE_OK && !is_aligned(fish->values, fish->type) ? LODE_ERROR_ARGUMENT
                                                                      : status;
}

/* `width` is as for kernel_for_width(). */
static const struct kernel *begin(lode_solver *solver, lode_problem problem, size_t width)
{
    solver->threads_used = 1, solver->used_games = false;
    solver->span = (struct progress_span){0, 1};
    const struct kernel *kernel = solver->kernels[problem];
    return solver->automatic ? kernel_for_width(kernel, width) : kernel;
}

static size_t width_of(const lode_solver *solver, const lode_grid *grid)
{
    return (solver->sweep == LODE_SWEEP_DOWN ? grid->cols : grid->rows) * cell_bytes(grid->type);
}

static lode_status finish(lode_solver *solver, const struct kernel *kernel, lode_status status)
{
    if (status == LODE_OK) {
        solver->last_kernel = solver->used_games ? solver->kernels[kernel->problem] : kernel;
        solver->last_threads = solver->threads_used;
    }
    return status;
}

static const struct grid_methods *methods_of(const struct kernel *kernel)
{
    if (kernel->role == KERNEL_RUNG)
        return &rung_methods;
    return kernel->problem == LODE_GOLD ? &gold_methods : &starry_methods;
}

/* Each of these two takes either whole numbers or `floats`, whose scores it leaves as they are. */
static lode_status solve_any_grid(lode_solver *solver, lode_problem problem, const lode_grid *grid,
                                  struct grid_answer answer, int64_t *score, bool floats)
{
    const lode_task task = answer.path   ? LODE_TASK_PATH
                           : answer.line ? LODE_TASK_FINAL
                                         : LODE_TASK_SCORE;
    lode_status status = score ? check_grid(solver, problem, task, grid) : LODE_ERROR_ARGUMENT;
    if (status != LODE_OK || cell_is_float(grid->type) != floats)
        return status ? status : LODE_ERROR_ARGUMENT;
    const struct kernel *kernel = begin(solver, problem, width_of(solver, grid));
    status = methods_of(kernel)->solve(solver, kernel, grid, &answer);
    *score = answer.score;
    return finish(solver, kernel, status);
}

static lode_status solve_batch(lode_solver *solver, lode_problem problem, const lode_grid *grids,
                               size_t count, int64_t *scores, bool floats)
{
    if (!solver || (count > 0 && (!grids || !scores)))
        return LODE_ERROR_ARGUMENT;
    size_t width = 1, runs = 0;
    for (const lode_grid *grid = grids, *end = count ? grids + count : grids; grid != end; runs++) {
        const lode_status status = check_grid(solver, problem, LODE_TASK_SCORE, grid);
        if (status != LODE_OK || cell_is_float(grid->type) != floats)
            return status ? status : LODE_ERROR_ARGUMENT;
        width = max_size(width, width_of(solver, grid));
        const lode_grid shape = *grid;
        while (grid != end && same_shape(grid, &shape) && grid->cells &&
               is_aligned(grid->cells, shape.type))
            grid++;
    }
    const struct kernel *kernel = begin(solver, problem, width);
    if (!kernel)
        return LODE_ERROR_UNSUPPORTED;
    return finish(solver, kernel,
                  batch_solve(solver, methods_of(kernel), kernel,
                              (struct grid_list){grids, count, runs}, scores));
}

static lode_status solve_grid(lode_solver *solver, lode_problem problem, const lode_grid *grid,
                              struct grid_answer answer, int64_t *score)
{
    return solve_any_grid(solver, problem, grid, answer, score, false);
}

lode_status lode_gold(lode_solver *solver, const lode_grid *grid, int64_t *score)
{
    return solve_grid(solver, LODE_GOLD, grid, (struct grid_answer){0}, score);
}

lode_status lode_gold_final(lode_solver *solver, const lode_grid *grid, int64_t *line)
{
    int64_t score;
    return solve_grid(solver, LODE_GOLD, grid, (struct grid_answer){.line = line},
                      line ? &score : NULL);
}

lode_status lode_gold_path(lode_solver *solver, const lode_grid *grid, int64_t *score, size_t *path)
{
    return solve_grid(solver, LODE_GOLD, grid, (struct grid_answer){.path = path},
                      path ? score : NULL);
}

lode_status lode_gold_batch(lode_solver *solver, const lode_grid *grids, size_t count,
                            int64_t *scores)
{
    return solve_batch(solver, LODE_GOLD, grids, count, scores, false);
}

/* ---- Floats. Their scores are found where the caller's doubles go, and converted there. ---- */

static lode_status convert_scores(const lode_solver *solver, lode_type type, void *scores,
                                  size_t count)
{
    const int64_t invalid = invalid_score(solver->goal == LODE_MIN);
    bool is_valid = true;
    for (char *place = scores; count-- > 0; place += sizeof(double)) {
        int64_t score;
        memcpy(&score, place, sizeof score);
        is_valid &= score != invalid;
        memcpy(place, &(double){float_of_score(type, score)}, sizeof(double));
    }
    return is_valid ? LODE_OK : LODE_ERROR_VALUE;
}

/* Never inlined, so that no arithmetic can move to where the caller's mode holds. */
static __attribute__((noinline)) lode_status
solve_floats(lode_solver *solver, const lode_grid *grid, struct grid_answer answer, double *score)
{
    int64_t found = 0;
    lode_status status =
        solve_any_grid(solver, LODE_GOLD, grid, answer, score ? &found : NULL, true);
    if (status != LODE_OK)
        return status;
    memcpy(score, &found, sizeof found);
    if (answer.line)
        convert_scores(solver, grid->type, answer.line,
                       cells_in(width_of(solver, grid), grid->type));
    return convert_scores(solver, grid->type, score, 1);
}

static __attribute__((noinline)) lode_status
solve_float_batch(lode_solver *solver, const lode_grid *grids, size_t count, void *scores)
{
    lode_status status = solve_batch(solver, LODE_GOLD, grids, count, scores, true);
    for (size_t i = 0; i < count && status == LODE_OK; i++)
        status = convert_scores(solver, grids[i].type, (double *)scores + i, 1);
    return status;
}

static lode_status solve_in_default_mode(lode_solver *solver, const lode_grid *grid,
                                         struct grid_answer answer, double *score)
{
    const float_mode mode = float_mode_reset();
    const lode_status status = solve_floats(solver, grid, answer, score);
    float_mode_restore(mode);
    return status;
}

lode_status lode_gold_float(lode_solver *solver, const lode_grid *grid, double *score)
{
    return solve_in_default_mode(solver, grid, (struct grid_answer){0}, score);
}

lode_status lode_gold_float_final(lode_solver *solver, const lode_grid *grid, double *line)
{
    double score;
    return solve_in_default_mode(solver, grid, (struct grid_answer){.line = (void *)line},
                                 line ? &score : NULL);
}

lode_status lode_gold_float_path(lode_solver *solver, const lode_grid *grid, double *score,
                                 size_t *path)
{
    return solve_in_default_mode(solver, grid, (struct grid_answer){.path = path},
                                 path ? score : NULL);
}

lode_status lode_gold_float_batch(lode_solver *solver, const lode_grid *grids, size_t count,
                                  double *scores)
{
    const float_mode mode = float_mode_reset();
    const lode_status status = solve_float_batch(solver, grids, count, scores);
    float_mode_restore(mode);
    return status;
}

/* Begins a call that starts from a line of the caller's, which the reference cannot. */
static lode_status resume(lode_solver *solver, const lode_grid *grid, const int64_t *line,
                          const struct kernel **kernel)
{
    const lode_status status =
        line ? check_grid(solver, LODE_GOLD, LODE_TASK_FINAL, grid) : LODE_ERROR_ARGUMENT;
    if (status != LODE_OK)
        return status;
    *kernel = begin(solver, LODE_GOLD, width_of(solver, grid));
    return (*kernel)->role == KERNEL_REFERENCE ? LODE_ERROR_UNSUPPORTED : LODE_OK;
}

lode_status gold_resume(lode_solver *solver, const lode_grid *grid, int64_t *line)
{
    const struct kernel *kernel;
    const lode_status status = resume(solver, grid, line, &kernel);
    if (status != LODE_OK)
        return status;
    struct gold_sweep sweep = {kernel->code.gold, gold_mine_of(solver, grid), line, line, 0};
    return finish(solver, kernel, gold_sweep(solver, &sweep));
}

lode_status gold_trace_back(lode_solver *solver, const lode_grid *grid, const int64_t *line,
                            size_t *place, size_t *places)
{
    const struct kernel *kernel;
    lode_status status = resume(solver, grid, line, &kernel);
    if (status != LODE_OK)
        return status;
    struct gold_path path = {gold_mine_of(solver, grid), line, *place, places, 0};
    status = gold_path(solver, kernel->code.gold, &path);
    *place = path.place;
    return finish(solver, kernel, status);
}

lode_status lode_starry(lode_solver *solver, const lode_grid *board, int64_t *score)
{
    return solve_grid(solver, LODE_STARRY, board, (struct grid_answer){0}, score);
}

lode_status lode_starry_path(lode_solver *solver, const lode_grid *board, int64_t *score,
                             size_t *path)
{
    return solve_grid(solver, LODE_STARRY, board, (struct grid_answer){.path = path},
                      path ? score : NULL);
}

lode_status lode_starry_batch(lode_solver *solver, const lode_grid *boards, size_t count,
                              int64_t *scores)
{
    return solve_batch(solver, LODE_STARRY, boards, count, scores, false);
}

lode_status fishing_summarise(lode_solver *solver, const lode_fish *fish,
                              struct fishing_summary *summary)
{
    const lode_status status =
        summary ? check_fish(solver, LODE_TASK_SCORE, fish) : LODE_ERROR_ARGUMENT;
    if (status != LODE_OK)
        return status;
    const struct kernel *kernel = begin(solver, LODE_FISHING, fish->count);
    if (kernel->role == KERNEL_REFERENCE || kernel->role == KERNEL_RUNG)
        return LODE_ERROR_UNSUPPORTED;
    return finish(solver, kernel, fishing_sweep(solver, kernel->code.fishing, fish, summary));
}

lode_status lode_fishing(lode_solver *solver, const lode_fish *fish, int64_t *score)
{
    lode_status status = score ? check_fish(solver, LODE_TASK_SCORE, fish) : LODE_ERROR_ARGUMENT;
    if (status != LODE_OK)
        return status;
    const struct kernel *kernel = begin(solver, LODE_FISHING, fish->count);
    if (kernel->role == KERNEL_REFERENCE) {
        *score = fishing_reference(fish);
    } else if (kernel->role == KERNEL_RUNG) {
        *score = fishing_by_rung(kernel->code.rung, fish);
    } else {
        struct fishing_summary summary;
        status = fishing_sweep(solver, kernel->code.fishing, fish, &summary);
        *score = fishing_summary_score(&summary);
    }
    return finish(solver, kernel, status);
}

lode_status fishing_resume(lode_solver *solver, const lode_fish *fish, struct fishing_trace *trace)
{
    const lode_status status = check_fish(solver, LODE_TASK_PATH, fish);
    if (status != LODE_OK)
        return status;
    const struct kernel *kernel = begin(solver, LODE_FISHING, fish->count);
    fishing_trace_fn *extend =
        kernel->role == KERNEL_REFERENCE ? fishing_trace_extend : kernel->code.fishing->trace;
    return finish(solver, kernel, fishing_path(solver, extend, fish, trace));
}

lode_status lode_fishing_path(lode_solver *solver, const lode_fish *fish, int64_t *score,
                              size_t *caught, size_t *caught_count)
{
    lode_status status =
        score && caught_count ? check_fish(solver, LODE_TASK_PATH, fish) : LODE_ERROR_ARGUMENT;
    if (status != LODE_OK)
        return status;
    if (!caught && fish->count > 0)
        return LODE_ERROR_ARGUMENT;
    struct fishing_trace trace = fishing_trace_start(caught);
    status = fishing_resume(solver, fish, &trace);
    const bool reference = solver->kernels[LODE_FISHING]->role == KERNEL_REFERENCE;
    *score = reference ? fishing_reference(fish) : trace.total;
    *caught_count = trace.count;
    return status;
}

lode_status lode_memory_needed(const lode_solver *solver, lode_problem problem, lode_task task,
                               lode_type type, size_t rows, size_t cols, size_t *least,
                               size_t *most)
{
    if (!solver || !least || !most || (unsigned)problem >= PROBLEM_COUNT ||
        (unsigned)task > LODE_TASK_PATH || (task == LODE_TASK_FINAL && problem != LODE_GOLD))
        return LODE_ERROR_ARGUMENT;
    static const _Alignas(64) int32_t unread = 0; /* even an offset of 0 from NULL is undefined */
    const lode_grid shape = {&unread, type, rows, cols, cols};
    const lode_status status = problem == LODE_FISHING ? check_fish_count(solver, task, type, rows)
                                                       : check_shape(solver, problem, task, &shape);
    if (status != LODE_OK)
        return status;
    const struct kernel *kernel = solver->kernels[problem];
    struct need need = {0, 0};
    if (problem != LODE_FISHING)
        need = methods_of(kernel)->need(solver, kernel, &shape, task);
    else if (task == LODE_TASK_SCORE)
        need = fishing_sweep_need(solver, type, rows);
    *least = need.least;
    *most = need.most;
    return LODE_OK;
}
