/* Inputs that lead the best path across the cuts between tiles, or between threads. */
#ifndef GRADE_SEAMS_H
#define GRADE_SEAMS_H

#include "rubric.h"

/* An input of the pattern `slope`. */
struct crossing {
    struct extent shape; /* along the sweep */
    uint64_t seed;
    bool is_likely; /* it is aimed at the round numbers that most kernels use */
};

/* The crossings for a rubric, from the likeliest to find a fault. False past the last. */
bool seam_crossing(const struct rubric *rubric, size_t index, struct crossing *crossing);

#endif
