/*
 * A check meets barriers by the thousand. On a shared machine, a thread that spins at one holds the
 * core that its partner needs, and seconds become minutes. libgomp reads OMP_WAIT_POLICY before
 * main(), and starting the program again with it set would slip out of qemu. But libgomp also stops
 * spinning whenever it has more threads than CPUs, so a team of that size is left asleep.
 */
#include "spinning.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

/* A larger machine has cores to spare, and so many idle threads might meet a process limit. */
enum { MOST_CPUS = 64 };

static void *keep_idle_team(void *unused)
{
#pragma omp parallel num_threads(omp_get_num_procs() + 1)
    {
#pragma omp barrier
    } pause(); /* the team lasts as long as this thread */
    return unused;
}

void discourage_spinning(void)
{
    pthread_t keeper;
    if (!getenv("OMP_WAIT_POLICY") && omp_get_num_procs() <= MOST_CPUS &&
        pthread_create(&keeper, NULL, keep_idle_team, NULL) == 0)
        pthread_detach(keeper);
}
