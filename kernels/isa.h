/*
 * The vector instruction sets, a row each. Every set includes those before it. A row has:
 *
 *     its name, which is also that of its kernels and of its header in simd/
 *     the bits of a register
 *     the compiler's flags for lode's kernels
 *     its flags for a student's submission
 *     whether this CPU runs it
 *
 * kernels/CMakeLists.txt reads the first three. AVX-512 is what every server since Skylake has.
 */
#ifndef KERNELS_ISA_H
#define KERNELS_ISA_H

#define FOR_EACH_VECTOR_ISA(ROW)                                                                   \
    ROW(avx2, 256, "-mavx2", "-march=haswell -mtune=generic", CPU_HAS(avx2))                       \
    ROW(avx512, 512, "-mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512",       \
        "-march=skylake-avx512",                                                                   \
        CPU_HAS(avx512f) && CPU_HAS(avx512bw) && CPU_HAS(avx512dq) && CPU_HAS(avx512vl))

#endif
