#include "kernel_table.h"

#include "cpu.h"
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

/* clang-format off */
const struct kernel kernel_table[] = {
    {"reference",       LODE_GOLD,    0,          KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_GOLD,    0,          KERNEL_PRODUCT,   true,  {.gold = &gold_rolling_scalar}},
    {"avx2",            LODE_GOLD,    CPU_AVX2,   KERNEL_PRODUCT,   true,  {.gold = X86(gold_vector_avx2)}},
    {"avx512",          LODE_GOLD,    CPU_AVX512, KERNEL_PRODUCT,   true,  {.gold = X86(gold_vector_avx512)}},
    {"autovec-generic", LODE_GOLD,    0,          KERNEL_RIVAL,     true,  {.gold = &gold_rolling_generic}},
    {"autovec-avx2",    LODE_GOLD,    CPU_AVX2,   KERNEL_RIVAL,     true,  {.gold = X86(gold_rolling_auto_avx2)}},
    {"autovec-avx512",  LODE_GOLD,    CPU_AVX512, KERNEL_RIVAL,     true,  {.gold = X86(gold_rolling_auto_avx512)}},
    {"rung-table",      LODE_GOLD,    0,          KERNEL_RUNG,      false, {.rung = &rung_table}},
    {"rung-rolling",    LODE_GOLD,    0,          KERNEL_RUNG,      false, {.rung = &rung_rolling}},
    {"rung-autovec",    LODE_GOLD,    0,          KERNEL_RUNG,      false, {.rung = &rung_autovec}},
    {"rung-intrinsics", LODE_GOLD,    CPU_AVX2,   KERNEL_RUNG,      false, {.rung = X86(rung_intrinsics)}},
    {"rung-narrow",     LODE_GOLD,    CPU_AVX2,   KERNEL_RUNG,      false, {.rung = X86(rung_narrow)}},
    {"rung-tiles",      LODE_GOLD,    CPU_AVX2,   KERNEL_RUNG,      false, {.rung = X86(rung_tiles)}},
    {"rung-threads",    LODE_GOLD,    CPU_AVX2,   KERNEL_RUNG,      true,  {.rung = X86(rung_threads)}},

    {"reference",       LODE_FISHING, 0,          KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_FISHING, 0,          KERNEL_PRODUCT,   true,  {.fishing = &fishing_serial_scalar}},
    {"avx2",            LODE_FISHING, CPU_AVX2,   KERNEL_PRODUCT,   true,  {.fishing = X86(fishing_vector_avx2)}},
    {"avx512",          LODE_FISHING, CPU_AVX512, KERNEL_PRODUCT,   true,  {.fishing = X86(fishing_vector_avx512)}},
    {"autovec-generic", LODE_FISHING, 0,          KERNEL_RIVAL,     true,  {.fishing = &fishing_serial_generic}},
    {"autovec-avx2",    LODE_FISHING, CPU_AVX2,   KERNEL_RIVAL,     true,  {.fishing = X86(fishing_serial_auto_avx2)}},
    {"autovec-avx512",  LODE_FISHING, CPU_AVX512, KERNEL_RIVAL,     true,  {.fishing = X86(fishing_serial_auto_avx512)}},

    {"reference",       LODE_STARRY,  0,          KERNEL_REFERENCE, false, {NULL}},
    {"scalar",          LODE_STARRY,  0,          KERNEL_PRODUCT,   true,  {.starry = &starry_pruned_scalar}},
    {"avx2",            LODE_STARRY,  CPU_AVX2,   KERNEL_PRODUCT,   true,  {.starry = X86(starry_pruned_avx2)}},
    {"avx512",          LODE_STARRY,  CPU_AVX512, KERNEL_PRODUCT,   true,  {.starry = X86(starry_pruned_avx512)}},
    {"autovec-generic", LODE_STARRY,  0,          KERNEL_RIVAL,     true,  {.starry = &starry_plain_generic}},
    {"autovec-avx2",    LODE_STARRY,  CPU_AVX2,   KERNEL_RIVAL,     true,  {.starry = X86(starry_plain_avx2)}},
    {"autovec-avx512",  LODE_STARRY,  CPU_AVX512, KERNEL_RIVAL,     true,  {.starry = X86(starry_plain_avx512)}},
};
/* clang-format on */

const size_t kernel_count = sizeof kernel_table / sizeof kernel_table[0];

bool kernel_runs_here(const struct kernel *kernel)
{
    return (kernel->features & ~cpu_features()) == 0;
}

bool kernel_takes(const struct kernel *kernel, lode_task task, lode_type type, size_t rows,
                  lode_sweep sweep, lode_goal goal)
{
    if (kernel->role == KERNEL_RUNG)
        return task == LODE_TASK_SCORE && type == LODE_U8 && rows <= RUNG_MAX_ROWS &&
               sweep == LODE_SWEEP_DOWN && goal == LODE_MAX;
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
    static const size_t most_for_avx2[] = {
        [LODE_GOLD] = 64, [LODE_FISHING] = 512, [LODE_STARRY] = 0};
    return widest->features == CPU_AVX512 && width <= most_for_avx2[widest->problem] &&
                   kernel_runs_here(widest - 1)
               ? widest - 1
               : widest;
}
