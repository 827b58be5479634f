/*
 * The vector instruction sets, a row each. Every set includes those before it. A row has:
 *
 *     its name, which is also that of its kernels and of its header in simd/
 *     the bits of a register
 *     the compiler's flags for lode's kernels
 *     its flags for a student's submission
 *     the CPU features that the first flags add, all of which it needs, and those that the second
 *     add to them. They are named as in gcc's -m options, and src/platform/cpu.c finds them
 *
 * kernels/CMakeLists.txt reads the first three. AVX-512 is what every server since Skylake has.
 */
#ifndef KERNELS_ISA_H
#define KERNELS_ISA_H

#define FOR_EACH_VECTOR_ISA(ROW)                                                                   \
    ROW(avx2, 256, "-mavx2", "-march=haswell -mtune=generic",                                      \
        FEATURES("sse3 ssse3 sse4.1 sse4.2 popcnt xsave avx avx2",                                 \
                 "bmi bmi2 cx16 f16c fma fsgsbase lzcnt movbe pclmul rdrnd sahf xsaveopt"))        \
    ROW(avx512, 512, "-mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512",       \
        "-march=skylake-avx512",                                                                   \
        FEATURES("f16c fma avx512f avx512bw avx512dq avx512vl",                                    \
                 "adx aes avx512cd clflushopt clwb pku prfchw rdseed sgx xsavec xsaves"))

#endif
