/*
 * Where a kernel's time goes, for the advice. A timer of the process's CPU time interrupts
 * whichever thread is running, and the handler notes the instruction. Only the program that is
 * built for this counts waits: it is linked so that each call of a barrier first adds to
 * lode_harness_waits.
 */
#include "harness.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/time.h>
#include <ucontext.h>

enum { MOST_SAMPLES = 4096, MICROSECONDS_A_SAMPLE = 500 };

uint64_t lode_harness_waits;
static void *samples[MOST_SAMPLES];
static unsigned sample_count;

static void note_instruction(int number, siginfo_t *info, void *context)
{
    (void)number, (void)info, (void)context;
#ifdef __x86_64__
    const unsigned index = __sync_fetch_and_add(&sample_count, 1);
    if (index < MOST_SAMPLES)
        memcpy(&samples[index], &((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP],
               sizeof *samples);
#endif
}

static void set_timer(long microseconds)
{
    setitimer(ITIMER_PROF, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

void lode_harness_start_sampling(void)
{
    sample_count = 0, lode_harness_waits = 0;
    sigaction(
        SIGPROF,
        &(struct sigaction){.sa_sigaction = note_instruction, .sa_flags = SA_SIGINFO | SA_RESTART},
        NULL);
    set_timer(MICROSECONDS_A_SAMPLE);
}

void lode_harness_print_samples(long calls)
{
    set_timer(0);
    Dl_info own, found;
    dladdr(&sample_count, &own);
    printf("\n" HARNESS_PROFILE " %ld %llu", calls, (unsigned long long)lode_harness_waits);
    for (unsigned i = 0; i < sample_count && i < MOST_SAMPLES; i++) {
        const int is_own = dladdr(samples[i], &found) && found.dli_fbase == own.dli_fbase;
        printf(" %p", is_own ? samples[i] : (void *)1);
    }
    printf("\n");
    fflush(stdout);
}
