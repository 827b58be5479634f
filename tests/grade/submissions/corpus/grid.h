/* What the kernels of both sweeps share. SWEEP_RIGHT chooses the second. */
#include <omp.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX3(line, at) MAX(MAX((line)[(at)-1], (line)[at]), (line)[(at) + 1])

#ifdef SWEEP_RIGHT
#define STEPS ((long)cols)
#define WIDTH ((long)rows)
#define CELL(step, place) cells[(place)*cols + (step)]
#else
#define STEPS ((long)rows)
#define WIDTH ((long)cols)
#define CELL(step, place) cells[(step)*cols + (place)]
#endif

/* Declares `above` and `below`, each with a 0 at both ends, and `memory` to free. */
#define TWO_LINES(type)                                                                            \
    type *memory = (type *)calloc(2 * (WIDTH + 2), sizeof(type));                                  \
    type *above = memory + 1, *below = above + WIDTH + 2

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) spare = (a);                                                                 \
        (a) = (b), (b) = spare;                                                                    \
    } while (0)

#define ADVANCE(step, first, end)                                                                  \
    for (long at = (first), stop = (end); at < stop; at++)                                         \
    below[at] = CELL(step, at) + MAX3(above, at)

#define RETURN_BEST(base)                                                                          \
    int64_t top = 0;                                                                               \
    for (long at = 0; at < WIDTH; at++)                                                            \
        top = MAX(top, (int64_t)above[at]);                                                        \
    free(memory);                                                                                  \
    return (base) + top
