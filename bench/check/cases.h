/* The inputs of a check: every shape, each with several patterns, types, sweeps and goals. */
#ifndef CHECK_CASES_H
#define CHECK_CASES_H

#include "random.h"
#include "shapes.h"
#include "workload.h"

struct case_list {
    const struct problem *problem;
    uint64_t seed;
    size_t count;
    struct shape_list shapes; /* from the least work to the most */
    size_t ends[MAX_SHAPES];  /* the number of cases up to and including each shape */
};

struct check_case {
    struct workload workload; /* for its sweep and goal: twists and shrinking change the input */
    struct input input;       /* one packed case */
};

/* The quick list is shorter, and stops at smaller shapes. */
void cases_list(const struct problem *problem, uint64_t seed, bool quick, struct case_list *list);

/*
 * Makes one case, which depends only on the list and the index, and leaves in `random` what further
 * choices should come from. False when out of memory.
 */
bool case_make(const struct case_list *list, size_t index, struct check_case *made,
               struct random *random);

#endif
