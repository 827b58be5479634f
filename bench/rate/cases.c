#include "cases.h"

const char *const level_names[] = {"L1", "L2", "L3", "memory"};

#if LODE_X86_KERNELS
#define FOR_EACH_BUILT_ISA(ROW) FOR_EACH_VECTOR_ISA(ROW)
#else
#define FOR_EACH_BUILT_ISA(ROW)
#endif

#define DECLARE(isa, ...)                                                                          \
    extern const struct frozen_kernel frozen_gold_##isa##_8_16, frozen_gold_##isa##_float_32,      \
        frozen_gold_##isa##_float_64, frozen_fishing_##isa##_32, frozen_starry_##isa##_32;
DECLARE(scalar, )
FOR_EACH_BUILT_ISA(DECLARE)

/* clang-format off */
#define BYTES(isa, ...) &frozen_gold_##isa##_8_16,
#define FLOATS(isa, ...) &frozen_gold_##isa##_float_32,
#define DOUBLES(isa, ...) &frozen_gold_##isa##_float_64,
#define FISH(isa, ...) &frozen_fishing_##isa##_32,
#define STARS(isa, ...) &frozen_starry_##isa##_32,
#define KERNELS(ROW) {ROW(scalar, ) FOR_EACH_BUILT_ISA(ROW)}

/*
 * With its answers, a case takes about 16 KiB for L1 and 128 KiB for L2. That is half of the
 * smallest such cache that runs AVX2, which two hardware threads may share. The reference times are
 * those of one Zen 5 core at about 4.5 GHz in a virtual machine, rounded.
 */
const struct frozen_case frozen_cases[FROZEN_CASES] = {
    {&gold_problem, "uniform", LODE_U8, 1, 4, 2048, LEVEL_L1, 0.2e-6, KERNELS(BYTES)},
    {&gold_problem, "uniform", LODE_U8, 1, 56, 2048, LEVEL_L2, 2.5e-6, KERNELS(BYTES)},
    {&gold_problem, "uniform", LODE_F32, 1, 6, 512, LEVEL_L1, 0.15e-6, KERNELS(FLOATS)},
    {&gold_problem, "uniform", LODE_F32, 1, 28, 1024, LEVEL_L2, 1.25e-6, KERNELS(FLOATS)},
    {&gold_problem, "uniform", LODE_F64, 1, 64, 512, LEVEL_L3, 3e-6, KERNELS(DOUBLES)},
    {&gold_problem, "uniform", LODE_F32, 1, 128, 1024, LEVEL_MEMORY, 15e-6, KERNELS(FLOATS)},
    {&fishing_problem, "uniform", LODE_I32, 128, 20, 1, LEVEL_L1, 0.15e-6, KERNELS(FISH)},
    {&fishing_problem, "uniform", LODE_I32, 128, 192, 1, LEVEL_L2, 1.4e-6, KERNELS(FISH)},
    {&starry_problem, "uniform", LODE_U8, 1, 10, 128, LEVEL_L1, 0.58e-6, KERNELS(STARS)},
    {&starry_problem, "uniform", LODE_U8, 1, 48, 256, LEVEL_L2, 20e-6, KERNELS(STARS)},
};
/* clang-format on */

struct workload frozen_workload(const struct frozen_case *of)
{
    struct workload workload = workload_of(of->problem, of->pattern, of->rows, of->cols);
    workload.type = of->type, workload.count = of->count;
    workload.sweep = of->problem->has_sweeps ? LODE_SWEEP_DOWN : workload.sweep;
    return workload;
}
