/* Inputs that lead the best path across the cuts between tiles, or between threads. */
#ifndef GRADE_SEAMS_H
#define GRADE_SEAMS_H

#include "rubric.h"
#include "rule.h"

/* An input of the pattern `slope` or `ridge`. */
struct crossing {
    struct extent shape; /* along the sweep */
    uint64_t seed;
    size_t speed;
    bool is_likely; /* it is aimed at the round numbers that most kernels use */
};

/* Gives a rubric's crossings, from the likeliest to find a fault. False past the last. */
typedef bool crossing_list(const struct rubric *rubric, struct rule rule, size_t index,
                           struct crossing *crossing);

/* Crossings at each step of a tile. */
crossing_list seam_crossing;

/* Crossings at the middle step, where a kernel that sweeps from both ends joins its halves. */
crossing_list seam_crossing_halfway;

#endif
