#include "plan.h"

#include "fill.h"
#include "kernel_table.h"

#include <string.h>

size_t plan_workload_end(const struct plan *plan, size_t first)
{
    size_t end = first + 1;
    while (end < plan->count &&
           workload_equals(&plan->cases[first].workload, &plan->cases[end].workload))
        end++;
    return end;
}

static void leave_out(struct plan *plan, const char *name, const char *reason)
{
    for (size_t i = 0; i < plan->left_out_count; i++) {
        if (strcmp(plan->left_out[i].name, name) == 0)
            return;
    }
    POOL_APPEND(&plan->pool, plan->left_out, plan->left_out_count,
                (struct left_out){pool_text(&plan->pool, "%s", name), reason});
}

/* After the last case of the same workload, or else at the end. */
void plan_insert(struct plan *plan, struct bench_case of)
{
    size_t place = plan->count;
    for (size_t i = 0; i < plan->count; i++) {
        if (!workload_equals(&plan->cases[i].workload, &of.workload))
            continue;
        if (strcmp(case_name(&plan->cases[i]).text, case_name(&of).text) == 0) {
            plan->cases[i].series |= of.series;
            return;
        }
        place = i + 1;
    }
    POOL_APPEND(&plan->pool, plan->cases, plan->count, of);
    if (plan->pool.failed)
        return;
    memmove(plan->cases + place + 1, plan->cases + place, (plan->count - 1 - place) * sizeof of);
    plan->cases[place] = of;
}

static void consider(struct plan *plan, struct bench_case of)
{
    const struct workload *workload = &of.workload;
    const struct kernel *kernel = kernel_find(workload->problem->id, of.kernel);
    struct name name = case_name(&of);
    if (!name_filter_keeps(&plan->choices->filter, name.text))
        return;
    if (!kernel || !kernel_takes(kernel, of.task, workload->type, workload->rows, workload->sweep,
                                 workload->goal))
        leave_out(plan, name.text, "the kernel does not take this input");
    else if (!kernel_runs_here(kernel))
        leave_out(plan, name.text, "this CPU lacks the kernel's instructions");
    else if (workload_bytes(workload) > (double)plan->memory)
        leave_out(plan, workload_name(workload).text, NO_MEMORY_REASON);
    else
        plan_insert(plan, of);
}

/* A kernel without threads gets one row, on one thread, however many counts are asked for. */
static void offer_thread_counts(struct plan *plan, struct bench_case of)
{
    const struct choices *choices = plan->choices;
    const struct kernel *kernel = kernel_find(of.workload.problem->id, of.kernel);
    bool serial = kernel && !kernel->threaded;
    if (serial)
        of.threads = 1;
    if (serial || choices->thread_count == 0) {
        consider(plan, of);
        return;
    }
    for (size_t i = 0; i < choices->thread_count; i++) {
        of.threads = choices->threads[i];
        consider(plan, of);
    }
}

void plan_offer(struct plan *plan, struct bench_case of)
{
    const struct choices *choices = plan->choices;
    if (choices->problem && of.workload.problem != choices->problem)
        return;
    if (choices->kernel_count == 0)
        offer_thread_counts(plan, of);
    for (size_t i = 0; i < choices->kernel_count; i++) {
        of.kernel = choices->kernels[i];
        offer_thread_counts(plan, of);
    }
}
