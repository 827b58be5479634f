#include "solve.h"

#include <pthread.h>

static void *nap(void *unused)
{
    sleep(20);
    return unused;
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static int started;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (pthread_t thread; started < 300; started++)
        pthread_create(&thread, &small, nap, NULL);
    return solve(cells, rows, cols);
}
