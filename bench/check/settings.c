#include "settings.h"

#include "single_case.h"
#include "words.h"

#include <stdio.h>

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
    setting.call = (enum call)take_digit(&number, CALLS);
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

static bool call_exists(enum call call, const struct kernel *kernel, const lode_grid *values)
{
    switch (call) {
    case CALL_FINAL:
        return kernel->problem == LODE_GOLD;
    case CALL_BATCH:
        return kernel->problem != LODE_FISHING && values->rows * values->cols <= MOST_BATCH_CELLS;
    case CALL_HALVES:
        return kernel->problem != LODE_STARRY && works_in_blocks(kernel);
    default:
        return true;
    }
}

bool setting_applies(const struct setting *setting, const struct kernel *kernel,
                     const struct question *question)
{
    lode_grid values = case_values(&question->input);
    if (!call_exists(setting->call, kernel, &values))
        return false;
    bool shares_batch = setting->call == CALL_BATCH && setting->threads == 3;
    if (setting->threads != 1 && !kernel->threaded && !shares_batch)
        return false;
    if (setting->tiny_blocks && !works_in_blocks(kernel))
        return false;
    if (setting->padding > 0 && values.rows == 1)
        return false;
    lode_task task = setting->call == CALL_PATH    ? LODE_TASK_PATH
                     : setting->call == CALL_FINAL ? LODE_TASK_FINAL
                                                   : LODE_TASK_SCORE;
    size_t rows = kernel->problem == LODE_FISHING ? values.cols : values.rows;
    return kernel_takes(kernel, task, values.type, rows, question->sweep, question->goal);
}

void setting_describe(const struct setting *setting, const struct question *question, char *text,
                      size_t size)
{
    static const char *const calls[CALLS] = {"score", "path", "final line", "batch", "two halves"};
    lode_grid values = case_values(&question->input);
    char aim[40] = "";
    char threads[24] = "default threads";
    char stride[40] = "";
    if (question->input.problem == LODE_GOLD)
        snprintf(aim, sizeof aim, ", swept %s, %s", sweep_names[question->sweep],
                 question->goal == LODE_MAX ? "largest" : "smallest");
    if (setting->threads > 0)
        snprintf(threads, sizeof threads, "%d thread%s", setting->threads,
                 setting->threads == 1 ? "" : "s");
    if (setting->padding > 0)
        snprintf(stride, sizeof stride, ", stride %zu", values.cols + setting->padding);
    snprintf(text, size, "%s%s, %s, %s%s%s, guard page %s", type_names[values.type], aim,
             calls[setting->call], threads, setting->tiny_blocks ? ", tiny blocks" : "", stride,
             setting->side == GUARD_AFTER ? "after" : "before");
}
