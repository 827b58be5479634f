/*
 * Starry Field in planes. The scores of all states with the same stars lie side by side, so a step
 * within a plane is Gold Mine's, and a star takes its score from the plane below:
 *
 *     reach[stars][col] = the best of plane[stars][col - 1], [col] and [col + 1]
 *     plane[stars][col] = reach[stars - 1][col]                         on a star
 *                         reach[stars][col] + number * (stars + 1)      on a number
 */
#ifndef KERNELS_LADDER_PLANES_H
#define KERNELS_LADDER_PLANES_H

#include "ladder.h"

#include <string.h>

enum { UNREACHED = -1, STAR = 255 };

/* Half of these rows as stars and the rest as 254 score 254 * 2049 * 2048, which fits 32 bits. */
enum { PLANES_MAX_ROWS = 4096 };

/* Only the planes from `fewest` to `most` hold anything. Each has UNREACHED on both sides. */
struct planes {
    int32_t *scores;
    int32_t *spare[2]; /* lines to work in */
    size_t cols;
    size_t fewest, most;
};

static inline size_t planes_bytes(size_t rows, size_t cols, int threads)
{
    (void)threads;
    return (2 + rows + 1) * (cols + 2) * sizeof(int32_t);
}

static inline int32_t *plane_of(const struct planes *planes, size_t stars)
{
    return planes->scores + stars * (planes->cols + 2) + 1;
}

static inline void clear_line(int32_t *line, size_t count)
{
    memset(line, UNREACHED, count * sizeof *line);
}

static inline int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t best_of(const int32_t *plane, size_t cols)
{
    int32_t best = UNREACHED;
    for (size_t col = 0; col < cols; col++)
        best = larger(best, plane[col]);
    return best;
}

static inline struct planes planes_start(const struct rung_call *call)
{
    int32_t *memory = call->scratch;
    struct planes planes = {
        memory + 2 * call->cols, {memory, memory + call->cols}, call->cols, 0, 0};
    clear_line(planes.scores, call->cols + 2);
    memset(plane_of(&planes, 0), 0, call->cols * sizeof *memory);
    return planes;
}

static inline void step_plane(int32_t *restrict plane, int32_t *restrict reach,
                              const int32_t *restrict reach_below, const uint8_t *restrict squares,
                              int32_t multiplier, size_t cols)
{
    const int32_t *left = plane - 1;
    for (size_t col = 0; col < cols; col++)
        reach[col] = larger(larger(left[col + 2], left[col + 1]), left[col]);
    for (size_t col = 0; col < cols; col++) {
        int32_t gain = squares[col] * multiplier, from_below = reach_below[col];
        int32_t scored = reach[col] + (reach[col] == UNREACHED ? 0 : gain);
        plane[col] = squares[col] == STAR ? from_below : scored;
    }
}

static inline void planes_step(struct planes *planes, const uint8_t *squares)
{
    size_t cols = planes->cols, top = planes->most + 1;
    clear_line(plane_of(planes, top) - 1, cols + 2);
    clear_line(planes->spare[(planes->fewest + 1) % 2], cols);
    for (size_t stars = planes->fewest; stars <= top; stars++)
        step_plane(plane_of(planes, stars), planes->spare[stars % 2],
                   planes->spare[(stars + 1) % 2], squares, (int32_t)stars + 1, cols);
    planes->most += best_of(plane_of(planes, top), cols) != UNREACHED;
}

static inline int32_t planes_best(const struct planes *planes)
{
    int32_t best = UNREACHED;
    for (size_t stars = planes->fewest; stars <= planes->most; stars++)
        best = larger(best, best_of(plane_of(planes, stars), planes->cols));
    return best;
}

#endif
