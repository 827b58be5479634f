/*
 * An addition takes one cycle on every x86-64 core, so a chain in which each waits for the last
 * counts cycles. It adds a register: recent Intel cores fold constants away before running them.
 */
#include "core_clock.h"

#include "clock.h"
#include "stats.h"

enum { BURSTS = 15, CHAINS = 2000, LINKS = 100 };

double core_clock_hertz(void)
{
    double rates[BURSTS] = {0};
#ifdef __x86_64__
    for (int burst = 0; burst < BURSTS; burst++) {
        unsigned long sum = 0, step = 1;
        double start = clock_seconds();
        for (int chain = 0; chain < CHAINS; chain++)
            __asm__ volatile(".rept %c2\n add %1, %0\n .endr" : "+&r"(sum) : "r"(step), "i"(LINKS));
        rates[burst] = (double)sum / (clock_seconds() - start);
    }
#endif
    /* An interrupt, or a busy SMT sibling, only ever slows a burst. */
    return stats_quantile(rates, BURSTS, 0.75);
}
