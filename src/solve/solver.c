/* Making a solver, its options, and its memory. */
#include "solver.h"

#include "variant.h"

#include <stdlib.h>
#include <string.h>

static void *allocate_with_malloc(void *context, size_t bytes)
{
    (void)context;
    return malloc(bytes);
}

static void release_with_free(void *context, void *block)
{
    (void)context;
    free(block);
}

lode_solver *lode_solver_new(void)
{
    return lode_solver_new_with_allocator(allocate_with_malloc, release_with_free, NULL);
}

lode_solver *lode_solver_new_with_allocator(lode_allocate_fn *allocate, lode_release_fn *release,
                                            void *context)
{
    lode_solver *solver = allocate && release ? allocate(context, sizeof *solver) : NULL;
    if (!solver)
        return NULL;
    *solver = (lode_solver){.allocate = allocate,
                            .release = release,
                            .allocator_context = context,
                            .cpu = cpu_traits_here(),
                            .span = {0, 1}};
    lode_set_kernel(solver, "auto");
    return solver;
}

void lode_solver_free(lode_solver *solver)
{
    if (!solver)
        return;
    for (size_t use = 0; use < SCRATCH_USES; use++)
        block_release(solver, &solver->scratch[use]);
    lode_set_cpus(solver, NULL, 0);
    solver->release(solver->allocator_context, solver);
}

bool block_allocate(lode_solver *solver, struct block *block, size_t bytes)
{
    char *allocated = bytes < PTRDIFF_MAX - CACHE_LINE
                          ? solver->allocate(solver->allocator_context, bytes + CACHE_LINE)
                          : NULL;
    if (!allocated)
        return false;
    *block = (struct block){allocated, allocated + -(uintptr_t)allocated % CACHE_LINE, bytes};
    return true;
}

void block_release(lode_solver *solver, struct block *block)
{
    if (block->allocated)
        solver->release(solver->allocator_context, block->allocated);
    *block = (struct block){0};
}

void *solver_scratch(lode_solver *solver, enum scratch_use use, size_t bytes)
{
    struct block *block = &solver->scratch[use];
    if (!block->start || block->bytes < bytes) {
        block_release(solver, block);
        block_allocate(solver, block, bytes);
    }
    return block->start;
}

lode_status lode_set_kernel(lode_solver *solver, const char *name)
{
    if (!solver || !name)
        return LODE_ERROR_ARGUMENT;
    const struct kernel *found[PROBLEM_COUNT];
    bool known = false;
    for (lode_problem problem = 0; (int)problem < PROBLEM_COUNT; problem++) {
        found[problem] = kernel_find(problem, name);
        if (found[problem] && !kernel_runs_here(found[problem]))
            return LODE_ERROR_CPU;
        known |= found[problem] != NULL;
    }
    if (!known)
        return LODE_ERROR_UNKNOWN_KERNEL;
    memcpy(solver->kernels, found, sizeof found);
    solver->automatic = strcmp(name, "auto") == 0;
    return LODE_OK;
}

lode_status lode_set_threads(lode_solver *solver, int threads)
{
    if (!solver || threads < 0 || threads > LODE_MAX_THREADS)
        return LODE_ERROR_ARGUMENT;
    solver->threads = threads;
    return LODE_OK;
}

lode_status lode_set_cpus(lode_solver *solver, const int *cpus, size_t count)
{
    if (!solver || (count > 0 && !cpus))
        return LODE_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++)
        if (cpus[i] < 0)
            return LODE_ERROR_ARGUMENT;
    int *copy = NULL;
    if (count > 0) {
        copy = solver->allocate(solver->allocator_context, count * sizeof *copy);
        if (!copy)
            return LODE_ERROR_MEMORY;
        memcpy(copy, cpus, count * sizeof *copy);
    }
    if (solver->cpus)
        solver->release(solver->allocator_context, solver->cpus);
    solver->cpus = copy;
    solver->cpu_count = count;
    return LODE_OK;
}

lode_status lode_set_sweep(lode_solver *solver, lode_sweep sweep)
{
    if (!solver || (sweep != LODE_SWEEP_RIGHT && sweep != LODE_SWEEP_DOWN))
        return LODE_ERROR_ARGUMENT;
    solver->sweep = sweep;
    return LODE_OK;
}

lode_status lode_set_goal(lode_solver *solver, lode_goal goal)
{
    if (!solver || (goal != LODE_MAX && goal != LODE_MIN))
        return LODE_ERROR_ARGUMENT;
    solver->goal = goal;
    return LODE_OK;
}

lode_status lode_set_progress(lode_solver *solver, lode_progress_fn *progress, void *context)
{
    if (!solver)
        return LODE_ERROR_ARGUMENT;
    solver->progress = progress;
    solver->progress_context = context;
    return LODE_OK;
}

void solver_use_tiny_blocks(lode_solver *solver, bool tiny)
{
    solver->tiny_blocks = tiny;
}

void solver_tune_for(lode_solver *solver, struct cpu_traits cpu)
{
    solver->cpu = cpu;
}

const char *lode_last_kernel(const lode_solver *solver)
{
    return solver && solver->last_kernel ? solver->last_kernel->name : NULL;
}

int lode_last_threads(const lode_solver *solver)
{
    return solver ? solver->last_threads : 0;
}

bool solver_go_on(const lode_solver *solver, size_t done, size_t total)
{
    if (!solver->progress)
        return true;
    const double fraction = solver->span.start + solver->span.length * (double)done / (double)total;
    return solver->progress(solver->progress_context, fraction < 1 ? fraction : 1) == 0;
}

const char *lode_status_text(lode_status status)
{
    switch (status) {
    case LODE_OK:
        return "success";
    case LODE_ERROR_ARGUMENT:
        return "invalid argument";
    case LODE_ERROR_MEMORY:
        return "out of memory";
    case LODE_ERROR_TOO_LARGE:
        return "the input is past the size limits";
    case LODE_ERROR_UNKNOWN_KERNEL:
        return "no kernel has that name";
    case LODE_ERROR_CPU:
        return "this CPU lacks the kernel's instructions";
    case LODE_ERROR_UNSUPPORTED:
        return "the kernel does not take this problem or input";
    case LODE_ERROR_AFFINITY:
        return "a thread could not be pinned to its CPU";
    case LODE_CANCELLED:
        return "cancelled";
    case LODE_ERROR_VALUE:
        return "a cell is NaN or the wrong infinity: a wall is -inf for the largest sum, and inf "
               "for "
               "the smallest";
    }
    return "unknown status";
}
