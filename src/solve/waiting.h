/*
 * Waiting for another thread. It spins for about as long as falling asleep and waking would take,
 * and then sleeps, which leaves the core to a thread that the system has put aside.
 */
#ifndef SOLVE_WAITING_H
#define SOLVE_WAITING_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* A count that only rises. */
struct signal {
    _Atomic size_t count;
    _Atomic int sleepers;
    bool spins;
    pthread_mutex_t lock;
    pthread_cond_t risen;
};

void signal_open(struct signal *signal, bool spins);
void signal_close(struct signal *signal);

void signal_raise(struct signal *signal);

/* Returns the count, once it is at least `wanted`. */
size_t signal_await(struct signal *signal, size_t wanted);

double seconds_now(void);

#endif
