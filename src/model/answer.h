/* What a solve gives back. */
#ifndef MODEL_ANSWER_H
#define MODEL_ANSWER_H

#include "cells.h"
#include "lode.h"

#include <stdbool.h>

/* A task fills in only what it is for. Scores of floats are as in float_scores.h. */
struct answer {
    int64_t *scores; /* one for each case */
    int64_t *line;   /* the final line */
    size_t *path;
    size_t steps; /* of the path; a solve that may leave it shorter than its room lowers this */
};

/* The score of a final line: its best entry. */
static inline int64_t line_best(const int64_t *line, size_t width, lode_goal goal)
{
    int64_t best = line[0];
    for (size_t i = 1; i < width; i++)
        best = goal == LODE_MIN ? min_i64(best, line[i]) : max_i64(best, line[i]);
    return best;
}

/* Whether a path stays within `width` places, and moves at most one aside at each step. */
static inline bool path_is_walk(const size_t *path, size_t steps, size_t width)
{
    for (size_t i = 0; i < steps; i++) {
        if (path[i] >= width || (i > 0 && (path[i] > path[i - 1] + 1 || path[i - 1] > path[i] + 1)))
            return false;
    }
    return true;
}

#endif
