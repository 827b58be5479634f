/* The list of cases that a run will time: what a suite offers, less what the user or machine rule
 * out. */
#ifndef MEASURE_PLAN_H
#define MEASURE_PLAN_H

#include "name_filter.h"
#include "pinning.h"

enum { MAX_CHOICES = 64 };

/* What the user picked. All zero picks everything as it is offered. */
struct choices {
    const struct problem *problem;
    struct name_filter filter;
    const char *kernels[MAX_CHOICES]; /* these replace the kernel of every case */
    size_t kernel_count;
    int threads[MAX_CHOICES]; /* likewise */
    size_t thread_count;
    uint64_t seed; /* of the shapes suite */
};

/* It starts with the first three members set, and the rest zero. */
struct plan {
    const struct pinning *pinning;
    const struct choices *choices;
    size_t memory; /* for one input */

    struct pool pool;         /* of the lists */
    struct bench_case *cases; /* those of one workload are together */
    size_t count;
    struct left_out *left_out;
    size_t left_out_count;
};

/* Offers a case. One that is in the plan already only joins the new series. */
void plan_offer(struct plan *plan, struct bench_case of);

/* The same for a case that needs no checks, and that the choices do not alter. */
void plan_insert(struct plan *plan, struct bench_case of);

/* One past the last case with the workload of case `first`. */
size_t plan_workload_end(const struct plan *plan, size_t first);

#endif
