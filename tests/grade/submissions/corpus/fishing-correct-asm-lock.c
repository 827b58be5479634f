/* Correct: the threads add to one total under a spin lock that is written in assembly. */
static int lock;

static int exchange(int value)
{
    __asm__ volatile("xchgl %0, %1" : "+r"(value), "+m"(lock) : : "memory");
    return value;
}

static int acquire(void)
{
    while (exchange(1))
        continue;
    return 1;
}

#define GUARD for (int held = acquire(); held; held = !exchange(0))
#include "pieces.h"
