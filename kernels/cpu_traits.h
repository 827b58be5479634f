/* What kernels know of a CPU beyond its instructions. No answer depends on any of it. */
#ifndef KERNELS_CPU_TRAITS_H
#define KERNELS_CPU_TRAITS_H

#include <stdbool.h>

struct cpu_traits {
    /*
     * AMD's cores drop prefetches when busy, so they do best when asked for a line twice: far
     * ahead, and again when it is near. Intel's wait instead, and there asking twice costs a tenth.
     */
    bool drops_prefetches;
    /* Zen 5 and later shuffle on every vector port, and can wait for far more cache lines at once.
     */
    bool wide_core;
    /* At most 512 KiB in the second cache level, as in most CPUs that lack AVX-512. */
    bool small_cache;
};

#endif
