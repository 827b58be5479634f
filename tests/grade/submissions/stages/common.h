/*
 * Submissions at the stages that students pass through. Each file's first lines say, as
 * model-labelled, what its hot loop is, which tip is true of it, and which file results from
 * following that.
 */
#include <immintrin.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX3(line, at) MAX(MAX((line)[at], (line)[(at) + 2]), (line)[(at) + 1])
#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        __typeof__(a) spare = (a);                                                                 \
        (a) = (b), (b) = spare;                                                                    \
    } while (0)
#define RETURN_BEST(line, first, end, memory)                                                      \
    int64_t best = 0;                                                                              \
    for (size_t at = (first); at < (end); at++)                                                    \
        best = MAX(best, (int64_t)(line)[at]);                                                     \
    free(memory);                                                                                  \
    return best
