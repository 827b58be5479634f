/*
 * The groups of inputs that a submission is checked on, each of which a rubric gives points for.
 * A group is every one of its patterns at every one of its shapes.
 */
#ifndef GRADE_GROUPS_H
#define GRADE_GROUPS_H

#include "problem.h"

/* The last group of each problem has the rubric's timed sizes in place of shapes of its own. */
enum { GROUP_COUNT = 5, LARGE_GROUP = GROUP_COUNT - 1 };

struct extent {
    size_t rows; /* for Fishing, the number of fish */
    size_t cols; /* for Fishing, 1 */
};

struct group {
    const char *name;
    const char *summary;
    const char *const *patterns; /* ended by NULL; the first depends on the seed */
    const struct extent *shapes; /* as swept down, smallest first, ended by 0 columns */
};

/* The GROUP_COUNT groups of a problem. */
const struct group *groups_of(const struct problem *problem);

#endif
