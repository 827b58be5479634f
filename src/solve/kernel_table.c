#include "kernel_table.h"

#include "fishing/fishing.h"
#include "gold/gold.h"
#include "ladder/ladder.h"
#include "starry/starry.h"

#include <string.h>

/* A build without the x86 kernels still knows their names, and reports that the CPU lacks them. */
#if LODE_X86_KERNELS
#define X86(code) &code
#else
#define X86(code) NULL
#endif

#define DECLARE(isa, ...)                                                                          \
    extern const struct gold_kernel gold_vector_##isa, gold_rolling_auto_##isa;                    \
    extern const struct fishing_kernel fishing_vector_##isa, fishing_serial_auto_##isa;            \
    extern const struct starry_kernel starry_pruned_##isa, starry_plain_auto_##isa;
FOR_EACH_VECTOR_ISA(DECLARE)

/* clang-format off */
#define GOLD_PRODUCT(isa, ...)    {#isa,            LODE_GOLD,    ISA_##isa, KERNEL_PRODUCT, true, {.gold = X86(gold_vector_##isa)}},
#define GOLD_RIVAL(isa, ...)      {"autovec-" #isa, LODE_GOLD,    ISA_##isa, KERNEL_RIVAL,   true, {.gold = X86(gold_rolling_auto_##isa)}},
#define FISHING_PRODUCT(isa, ...) {#isa,            LODE_FISHING, ISA_##isa, KERNEL_PRODUCT, true, {.fishing = X86(fishing_vector_##isa)}},
#define FISHING_RIVAL(isa, ...)   {"autovec-" #isa, LODE_FISHING, ISA_##isa, KERNEL_RIVAL,   true, {.fishing = X86(fishing_serial_auto_##isa)}},
#define STARRY_PRODUCT(isa, ...)  {#isa,            LODE_STARRY,  ISA_##isa, KERNEL_PRODUCT, true, {.starry = X86(starry_pruned_##isa)}},
#define STARRY_RIVAL(isa, ...)    {"autovec-" #isa, LODE_STARRY,  ISA_##isa, KERNEL_RIVAL,   true, {.starry = X86(starry_plain_auto_##isa)}},

const struct kernel kernel_table[] = {
    {"reference",       LODE_GOLD,    ISA_generic, KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_GOLD,    ISA_generic, KERNEL_PRODUCT,   true,  {.gold = &gold_rolling_scalar}},
    FOR_EACH_VECTOR_ISA(GOLD_PRODUCT)
    {"autovec-generic", LODE_GOLD,    ISA_generic, KERNEL_RIVAL,     true,  {.gold = &gold_rolling_generic}},
    FOR_EACH_VECTOR_ISA(GOLD_RIVAL)
    {"rung-table",      LODE_GOLD,    ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_table}},
    {"rung-rolling",    LODE_GOLD,    ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_rolling}},
    {"rung-autovec",    LODE_GOLD,    ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_autovec}},
    {"rung-intrinsics", LODE_GOLD,    ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_intrinsics)}},
    {"rung-narrow",     LODE_GOLD,    ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_narrow)}},
    {"rung-tiles",      LODE_GOLD,    ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_tiles)}},
    {"rung-threads",    LODE_GOLD,    ISA_avx2,    KERNEL_RUNG,      true,  {.rung = X86(rung_threads)}},
    {"rung-column",     LODE_GOLD,    ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_column}},
    {"rung-slab",       LODE_GOLD,    ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_slab}},
    {"rung-shuffle",    LODE_GOLD,    ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_shuffle)}},

    {"reference",       LODE_FISHING, ISA_generic, KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_FISHING, ISA_generic, KERNEL_PRODUCT,   true,  {.fishing = &fishing_serial_scalar}},
    FOR_EACH_VECTOR_ISA(FISHING_PRODUCT)
    {"autovec-generic", LODE_FISHING, ISA_generic, KERNEL_RIVAL,     true,  {.fishing = &fishing_serial_generic}},
    FOR_EACH_VECTOR_ISA(FISHING_RIVAL)
    {"rung-leaders",    LODE_FISHING, ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_leaders}},
    {"rung-branchless", LODE_FISHING, ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_branchless}},
    {"rung-streams",    LODE_FISHING, ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_streams)}},

    {"reference",       LODE_STARRY,  ISA_generic, KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_STARRY,  ISA_generic, KERNEL_PRODUCT,   true,  {.starry = &starry_pruned_scalar}},
    FOR_EACH_VECTOR_ISA(STARRY_PRODUCT)
    {"autovec-generic", LODE_STARRY,  ISA_generic, KERNEL_RIVAL,     true,  {.starry = &starry_plain_generic}},
    FOR_EACH_VECTOR_ISA(STARRY_RIVAL)
    {"rung-planes",     LODE_STARRY,  ISA_generic, KERNEL_RUNG,      false, {.rung = &rung_planes}},
    {"rung-pruned",     LODE_STARRY,  ISA_avx2,    KERNEL_RUNG,      false, {.rung = X86(rung_pruned)}},
};
/* clang-format on */

const size_t kernel_count = sizeof kernel_table / sizeof kernel_table[0];

bool kernel_runs_here(const struct kernel *kernel)
{
    return isa_runs_here(kernel->isa);
}

/* A rung that was left out of this build has no code, and kernel_runs_here() refuses it. */
bool kernel_sweeps(const struct kernel *kernel, lode_sweep sweep)
{
    return kernel->role != KERNEL_RUNG || kernel->problem != LODE_GOLD || !kernel->code.rung ||
           kernel->code.rung->sweeps_right == (sweep == LODE_SWEEP_RIGHT);
}

static bool rung_takes(const struct kernel *kernel, lode_type type, size_t rows, lode_sweep sweep,
                       lode_goal goal)
{
    if (!kernel_sweeps(kernel, sweep) || (kernel->problem == LODE_GOLD && goal != LODE_MAX))
        return false;
    return type == (kernel->problem == LODE_FISHING ? LODE_I32 : LODE_U8) &&
           (!kernel->code.rung || rows <= kernel->code.rung->most_rows);
}

bool kernel_takes(const struct kernel *kernel, lode_task task, lode_type type, size_t rows,
                  lode_sweep sweep, lode_goal goal)
{
    if (kernel->role == KERNEL_RUNG)
        return task == LODE_TASK_SCORE && rung_takes(kernel, type, rows, sweep, goal);
    if (kernel->problem == LODE_GOLD)
        return true;
    return task != LODE_TASK_FINAL &&
           (type == LODE_U8 || (type == LODE_I32 && kernel->problem == LODE_FISHING));
}

const struct kernel *kernel_find(lode_problem problem, const char *name)
{
    const bool product = strcmp(name, "auto") == 0, rival = strcmp(name, "autovec") == 0;
    for (size_t i = kernel_count; i-- > 0;) {
        const struct kernel *kernel = &kernel_table[i];
        if (kernel->problem != problem)
            continue;
        if (product || rival ? kernel->role == (product ? KERNEL_PRODUCT : KERNEL_RIVAL) &&
                                   kernel_runs_here(kernel)
                             : strcmp(kernel->name, name) == 0)
            return kernel;
    }
    return NULL;
}

const struct kernel *kernel_for_width(const struct kernel *widest, size_t width)
{
    static const size_t most_for_avx2[PROBLEM_COUNT] = {[LODE_GOLD] = 64, [LODE_FISHING] = 512};
    return widest->isa == ISA_avx512 && width <= most_for_avx2[widest->problem] &&
                   kernel_runs_here(widest - 1)
               ? widest - 1
               : widest;
}
