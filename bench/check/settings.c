#include "settings.h"

#include "problem_checks.h"
#include "text.h"

/* Batches are for small grids, and the reference has to solve each kind of member. */
enum { MOST_BATCH_CELLS = 65 * 65, ODD_PADDING = 3 };

static size_t take_digit(size_t *number, size_t base)
{
    size_t digit = *number % base;
    *number /= base;
    return digit;
}

struct setting setting_number(size_t number)
{
    static const int thread_counts[THREAD_CHOICES] = {1, 0, 2, 3, 5};
    struct setting setting;
    setting.call = (enum call_kind)take_digit(&number, CALLS);
    setting.side = (enum guard_side)take_digit(&number, 2);
    setting.padding = take_digit(&number, 2) * ODD_PADDING;
    setting.tiny_blocks = take_digit(&number, 2);
    setting.threads = thread_counts[number];
    return setting;
}

static bool works_in_blocks(const struct kernel *kernel)
{
    return kernel->role == KERNEL_PRODUCT || kernel->role == KERNEL_RIVAL;
}

lode_task setting_task(const struct setting *setting, const struct problem *problem)
{
    bool line = setting->call == CALL_FINAL ||
                (setting->call == CALL_HALVES && problem->solve[LODE_TASK_FINAL]);
    return line ? LODE_TASK_FINAL : setting->call == CALL_PATH ? LODE_TASK_PATH : LODE_TASK_SCORE;
}

bool setting_applies(const struct setting *setting, const struct kernel *kernel,
                     const struct check_case *checked)
{
    const struct problem *problem = checked->input.problem;
    const lode_grid *grid = checked->input.grids;
    lode_task task = setting_task(setting, problem);
    if (setting->call == CALL_BATCH &&
        (problem->has_colours || grid->rows * grid->cols > MOST_BATCH_CELLS))
        return false;
    if (setting->call == CALL_HALVES &&
        !(checks_of(problem)->solve_in_halves && works_in_blocks(kernel)))
        return false;
    bool shares_batch = setting->call == CALL_BATCH && setting->threads == 3;
    if (setting->threads != 1 && !kernel->threaded && !shares_batch)
        return false;
    if (setting->tiny_blocks && !works_in_blocks(kernel))
        return false;
    if (setting->padding > 0 && (grid->rows == 1 || problem->has_colours))
        return false;
    return problem->solve[task] && kernel_takes(kernel, task, grid->type, grid->rows,
                                                checked->workload.sweep, checked->workload.goal);
}

struct name setting_name(const struct setting *setting, const struct check_case *checked)
{
    static const char *const calls[CALLS] = {"score", "path", "final line", "batch", "two halves"};
    const lode_grid *grid = checked->input.grids;
    struct name name = {""};
    APPEND_TEXT(name.text, "%s", type_names[grid->type]);
    if (checked->input.problem->has_sweeps)
        APPEND_TEXT(name.text, ", swept %s, %s", sweep_names[checked->workload.sweep],
                    checked->workload.goal == LODE_MAX ? "largest" : "smallest");
    APPEND_TEXT(name.text, ", %s, ", calls[setting->call]);
    if (setting->threads > 0)
        APPEND_TEXT(name.text, "%d thread%s", setting->threads, setting->threads == 1 ? "" : "s");
    else
        APPEND_TEXT(name.text, "default threads");
    if (setting->tiny_blocks)
        APPEND_TEXT(name.text, ", tiny blocks");
    if (setting->padding > 0)
        APPEND_TEXT(name.text, ", stride %zu", grid->cols + setting->padding);
    APPEND_TEXT(name.text, ", guard page %s", setting->side == GUARD_AFTER ? "after" : "before");
    return name;
}
