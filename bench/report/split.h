/* Splits the ratio of two runs' speeds into causes, which multiply to it. */
#ifndef REPORT_SPLIT_H
#define REPORT_SPLIT_H

#include "standings.h"

enum cause { CLOCK, WORK, WIDTH, BANDWIDTH, CORES, CAUSES };
extern const char *const cause_names[CAUSES];

/* A cause that moves the speed by less is not worth a mention. */
#define LEAST_CAUSE 0.03

/* A factor of 0 is a cause that cannot be told from WORK, which then includes it. */
struct split {
    double factors[CAUSES];
};

/* The scope must have matches. */
struct split split_ratio(const struct standings *standings, enum scope scope, size_t run,
                         size_t over);

#endif
