/* A solver for each kernel in turn, and the CPUs that it can be tuned for. */
#ifndef TESTS_KERNELS_SOLVERS_H
#define TESTS_KERNELS_SOLVERS_H

#include "cpu_traits.h"
#include "kernel_table.h"
#include "unit.h"

/* Between them these choose every method: Intel, Zen 3, Zen 4 and Zen 5. */
static const struct cpu_traits cpus[] = {
    {false, false, false}, {true, false, true}, {true, false, false}, {true, true, false}};

/* A solver set to the next kernel of this problem that has lanes to overflow, or at last NULL. */
static inline lode_solver *next_solver(lode_problem problem, size_t *index, lode_solver *last)
{
    lode_solver_free(last);
    while (*index < kernel_count) {
        const struct kernel *kernel = &kernel_table[(*index)++];
        if (kernel->problem != problem || !kernel_runs_here(kernel) ||
            (kernel->role != KERNEL_PRODUCT && kernel->role != KERNEL_RIVAL))
            continue;
        lode_solver *solver = lode_solver_new();
        assert_int_equal(lode_set_kernel(solver, kernel->name), LODE_OK);
        lode_set_threads(solver, 1);
        return solver;
    }
    return NULL;
}

/* Whether the kernel that next_solver() has just chosen is written in vectors. */
static inline bool is_vector_kernel(size_t next_index)
{
    const struct kernel *kernel = &kernel_table[next_index - 1];
    return kernel->role == KERNEL_PRODUCT && kernel->isa != ISA_generic;
}

#endif
