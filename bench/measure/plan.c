#include "plan.h"

#include "cells.h"
#include "fill.h"
#include "kernel_table.h"
#include "resources.h"

#include <stdlib.h>
#include <string.h>

int plan_threads(const struct crew *crew, int threads)
{
    return threads > 0 ? threads : crew->all;
}

bool reference_is_affordable(const struct workload *workload)
{
    double rows = (double)workload->rows;
    double items = rows * (double)workload->cols * (double)max_size(workload->count, 1);
    /* Starry Field's reference also loops over multipliers, which grow with the rows. */
    return items <= 0x1p24 && (workload->problem != LODE_STARRY || items * rows <= 0x1p30);
}

size_t memory_budget(void)
{
    return memory_available("") / 10 * 8;
}

void plan_start(struct plan *plan, const struct crew *crew, const struct choices *choices,
                size_t memory)
{
    *plan =
        (struct plan){.crew = crew, .choices = choices, .memory = memory, .left_out = json_array()};
}

void plan_free(struct plan *plan)
{
    free(plan->entries);
    json_decref(plan->left_out);
    *plan = (struct plan){0};
}

static bool same_workload(const struct workload *a, const struct workload *b)
{
    return a->problem == b->problem && a->sweep == b->sweep && a->goal == b->goal &&
           a->type == b->type && a->rows == b->rows && a->cols == b->cols &&
           max_size(a->count, 1) == max_size(b->count, 1) && strcmp(a->pattern, b->pattern) == 0;
}

size_t plan_workload_end(const struct plan *plan, size_t first)
{
    size_t end = first + 1;
    while (end < plan->count &&
           same_workload(&plan->entries[first].of.workload, &plan->entries[end].of.workload))
        end++;
    return end;
}

static void leave_out(struct plan *plan, const char *name, const char *reason)
{
    json_t *entry = json_pack("{ss ss}", "name", name, "reason", reason);
    for (size_t i = 0; i < json_array_size(plan->left_out); i++) {
        if (json_equal(entry, json_array_get(plan->left_out, i))) {
            json_decref(entry);
            return;
        }
    }
    json_array_append_new(plan->left_out, entry);
}

/* After the last case of the same workload, or else at the end. */
static void insert(struct plan *plan, struct plan_entry entry)
{
    size_t place = plan->count;
    for (size_t i = 0; i < plan->count; i++) {
        if (strcmp(plan->entries[i].name.text, entry.name.text) == 0) {
            plan->entries[i].of.series |= entry.of.series;
            return;
        }
        if (same_workload(&plan->entries[i].of.workload, &entry.of.workload))
            place = i + 1;
    }
    struct plan_entry *entries = realloc(plan->entries, (plan->count + 1) * sizeof *entries);
    if (!entries) {
        plan->out_of_memory = true;
        return;
    }
    memmove(entries + place + 1, entries + place, (plan->count - place) * sizeof *entries);
    entries[place] = entry;
    plan->entries = entries;
    plan->count++;
}

static void consider(struct plan *plan, struct bench_case of)
{
    const struct workload *workload = &of.workload;
    const struct kernel *kernel = kernel_find(workload->problem, of.kernel);
    struct plan_entry entry = {of, case_name(&of)};
    if (!name_filter_keeps(&plan->choices->filter, entry.name.text))
        return;
    if (!kernel || !kernel_takes(kernel, of.path ? LODE_TASK_PATH : LODE_TASK_SCORE, workload->type,
                                 workload->rows, workload->sweep, workload->goal))
        leave_out(plan, entry.name.text, "the kernel does not take this input");
    else if (!kernel_runs_here(kernel))
        leave_out(plan, entry.name.text, "this CPU lacks the kernel's instructions");
    else if (workload_bytes(workload) > (double)plan->memory)
        leave_out(plan, workload_name(workload).text, NO_MEMORY_REASON);
    else
        insert(plan, entry);
}

/* A kernel without threads gets one row, on one thread, however many counts are asked for. */
static void offer_thread_counts(struct plan *plan, struct bench_case of)
{
    const struct choices *choices = plan->choices;
    const struct kernel *kernel = kernel_find(of.workload.problem, of.kernel);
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
    if (choices->one_problem && of.workload.problem != choices->problem)
        return;
    if (choices->kernel_count == 0)
        offer_thread_counts(plan, of);
    for (size_t i = 0; i < choices->kernel_count; i++) {
        of.kernel = choices->kernels[i];
        offer_thread_counts(plan, of);
    }
}
