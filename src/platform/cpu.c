#include "cpu.h"

/* The built-in also checks that the operating system saves the wide registers. */
#if LODE_X86_KERNELS
#define CPU_HAS(feature) __builtin_cpu_supports(#feature)
#else
#define CPU_HAS(feature) false
#endif

#define NAME(name, ...) #name,
#define TEST(name, bits, flags, student_flags, test) || (isa == ISA_##name && (test))

const char *isa_name(enum isa isa)
{
    static const char *const names[] = {"generic", FOR_EACH_VECTOR_ISA(NAME)};
    return names[isa];
}

bool isa_runs_here(enum isa isa)
{
#ifdef LODE_EMULATE_AVX512
    if (isa == ISA_avx512)
        return true;
#endif
    return isa == ISA_generic FOR_EACH_VECTOR_ISA(TEST);
}

enum isa isa_widest(void)
{
    enum isa isa = ISA_COUNT - 1;
    while (!isa_runs_here(isa))
        isa--;
    return isa;
}
