/* The one list of kernels, which dispatch, check, bench, info and the tests all read. */
#ifndef SOLVE_KERNEL_TABLE_H
#define SOLVE_KERNEL_TABLE_H

#include "cpu.h"
#include "lode.h"

enum { PROBLEM_COUNT = LODE_STARRY + 1 };

enum kernel_role {
    KERNEL_REFERENCE,
    KERNEL_PRODUCT, /* `auto` may pick it */
    KERNEL_RIVAL,   /* autovec-ISA: the compiler's best for plain C */
    KERNEL_RUNG,    /* finds only the largest score, for one cell type and one sweep */
};

struct kernel {
    const char *name;
    lode_problem problem;
    enum isa isa;
    enum kernel_role role;
    bool threaded;
    union {
        const struct gold_kernel *gold;
        const struct fishing_kernel *fishing;
        const struct starry_kernel *starry;
        const struct rung *rung;
    } code;
};

/* By problem, then role, then from slowest to fastest. */
extern const struct kernel kernel_table[];
extern const size_t kernel_count;

bool kernel_runs_here(const struct kernel *kernel);

/* False only for a Gold Mine rung that goes the other way. */
bool kernel_sweeps(const struct kernel *kernel, lode_sweep sweep);

/* Whether it takes this input. Sweep and goal count for Gold Mine only. */
bool kernel_takes(const struct kernel *kernel, lode_task task, lode_type type, size_t rows,
                  lode_sweep sweep, lode_goal goal);

/*
 * The row of that name, whether or not it runs here; NULL if the problem has none. "auto" and
 * "autovec" give the fastest product and rival that do run here.
 */
const struct kernel *kernel_find(lode_problem problem, const char *name);

/*
 * What `auto` runs in place of its widest kernel on a Gold Mine line of this many bytes, or on this
 * many fish: one that would leave most of a register empty goes to narrower registers.
 */
const struct kernel *kernel_for_width(const struct kernel *widest, size_t width);

#endif
