/*
 * A thread's mode of arithmetic. A caller may round in another direction, flush tiny values to zero
 * or trap exceptions, and OpenMP's threads keep whatever mode they were started in.
 */
#ifndef PLATFORM_FLOAT_MODE_H
#define PLATFORM_FLOAT_MODE_H

#ifdef __x86_64__
/* fesetenv() would also load the x87's state, which takes longer than a small solve. */
#include <xmmintrin.h>
typedef unsigned float_mode;
#else
#include <fenv.h>
typedef fenv_t float_mode;
#endif

/* Gives this thread IEEE 754's default mode, and returns the one that it had. */
static inline float_mode float_mode_reset(void)
{
#ifdef __x86_64__
    const float_mode before = _mm_getcsr();
    if ((before & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK)
        _mm_setcsr(_MM_MASK_MASK);
#else
    float_mode before;
    fegetenv(&before);
    fesetenv(FE_DFL_ENV);
#endif
    return before;
}

static inline void float_mode_restore(float_mode mode)
{
#ifdef __x86_64__
    if (_mm_getcsr() != mode)
        _mm_setcsr(mode);
#else
    fesetenv(&mode);
#endif
}

#endif
