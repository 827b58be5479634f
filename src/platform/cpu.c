#include "cpu.h"

unsigned cpu_features(void)
{
    unsigned features = 0;
#if LODE_X86_KERNELS
    /* The built-ins also check that the operating system saves the wide registers. */
    if (__builtin_cpu_supports("avx2"))
        features |= CPU_AVX2;
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        features |= CPU_AVX512;
#endif
#ifdef LODE_EMULATE_AVX512
    features |= CPU_AVX512;
#endif
    return features;
}
