/* The list of cases that a run will time: what a suite offers, less what the user or machine rule
 * out. */
#ifndef MEASURE_PLAN_H
#define MEASURE_PLAN_H

#include "crew.h"
#include "name_filter.h"
#include "row.h"

enum { MAX_CHOICES = 64 };

/* What the user picked. All zero picks everything as it is offered. */
struct choices {
    bool one_problem;
    lode_problem problem;
    struct name_filter filter;
    const char *kernels[MAX_CHOICES]; /* these replace the kernel of every case */
    size_t kernel_count;
    int threads[MAX_CHOICES]; /* likewise */
    size_t thread_count;
};

struct plan_entry {
    struct bench_case of;
    struct name name;
};

struct plan {
    const struct crew *crew;
    const struct choices *choices;
    size_t memory; /* for one input */

    struct plan_entry *entries; /* those of one workload are together */
    size_t count;
    json_t *left_out; /* as in the result file */
    bool out_of_memory;
};

void plan_start(struct plan *plan, const struct crew *crew, const struct choices *choices,
                size_t memory);

/* Offers a case. One that is in the plan already only joins the new series. */
void plan_offer(struct plan *plan, struct bench_case of);

void plan_free(struct plan *plan);

/* One past the last entry with the workload of entry `first`. */
size_t plan_workload_end(const struct plan *plan, size_t first);

/* The most threads that a case with this thread choice may use. */
int plan_threads(const struct crew *crew, int threads);

/* Whether the reference solves this in a few seconds. Beyond that, scalar stands in for it. */
bool reference_is_affordable(const struct workload *workload);

/* The bytes that a run lets itself take. */
size_t memory_budget(void);

#define NO_MEMORY_REASON "it does not fit in the memory available"

#endif
