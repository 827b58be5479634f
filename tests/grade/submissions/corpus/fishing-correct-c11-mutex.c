/* Correct: OpenMP's threads add to one total under a mutex of C11's. */
#include <threads.h>

static mtx_t mutex;

__attribute__((constructor)) static void make_mutex(void)
{
    mtx_init(&mutex, mtx_plain);
}

#define GUARD for (int held = mtx_lock(&mutex) == thrd_success; held; held = 0, mtx_unlock(&mutex))
#include "pieces.h"
