#include "waiting.h"

#include <time.h>

#define SPIN_SECONDS 100e-6

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void signal_open(struct signal *signal, bool spins)
{
    *signal = (struct signal){0, 0, spins, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
}

void signal_close(struct signal *signal)
{
    pthread_cond_destroy(&signal->risen);
    pthread_mutex_destroy(&signal->lock);
}

/* Either this sees the sleeper, or the sleeper, who is counted first, sees the new count. */
void signal_raise(struct signal *signal)
{
    signal->count++;
    if (signal->sleepers == 0)
        return;
    pthread_mutex_lock(&signal->lock);
    pthread_mutex_unlock(&signal->lock);
    pthread_cond_broadcast(&signal->risen);
}

static void relax(void)
{
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

size_t signal_await(struct signal *signal, size_t wanted)
{
    if (signal->spins && signal->count < wanted) {
        const double deadline = seconds_now() + SPIN_SECONDS;
        while (signal->count < wanted && seconds_now() < deadline)
            relax();
    }
    if (signal->count < wanted) {
        pthread_mutex_lock(&signal->lock);
        signal->sleepers++;
        while (signal->count < wanted)
            pthread_cond_wait(&signal->risen, &signal->lock);
        signal->sleepers--;
        pthread_mutex_unlock(&signal->lock);
    }
    return signal->count;
}
