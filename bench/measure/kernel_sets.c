#include "kernel_sets.h"

#include "kernel_table.h"

void offer_vectors(struct plan *plan, struct bench_case of, int threads, bool rivals)
{
    const struct kernel *best = kernel_find(of.workload.problem->id, "auto");
    of.threads = threads;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        of.kernel = kernel->name;
        if (kernel->problem == of.workload.problem->id && kernel_runs_here(kernel) &&
            kernel->role == (rivals ? KERNEL_RIVAL : KERNEL_PRODUCT) &&
            (kernel->isa != ISA_generic || best->isa == ISA_generic))
            plan_offer(plan, of);
    }
}

void offer_kernel(struct plan *plan, struct bench_case of, const char *kernel, int threads)
{
    of.kernel = kernel;
    of.threads = threads;
    plan_offer(plan, of);
}

void offer_kernels(struct plan *plan, struct bench_case of, unsigned kernels)
{
    if (kernels & REFERENCE)
        offer_kernel(plan, of, "reference", 1);
    if (kernels & SCALAR)
        offer_kernel(plan, of, "scalar", 1);
    if (kernels & RIVALS)
        offer_vectors(plan, of, 1, true);
    if (kernels & VECTORS)
        offer_vectors(plan, of, 1, false);
    if (kernels & VECTORS_ON_TWO && plan->pinning->most > 1)
        offer_vectors(plan, of, 2, false);
    if (kernels & VECTORS_ON_ALL && plan->pinning->all > 1)
        offer_vectors(plan, of, THREADS_ALL, false);
    if (kernels & AUTOMATIC)
        offer_kernel(plan, of, "auto", THREADS_AUTO);
    of.task = LODE_TASK_PATH;
    if (kernels & PATHS)
        offer_vectors(plan, of, 1, false);
}
