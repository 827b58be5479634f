/* The inputs of a check: every shape, each with several patterns, types, sweeps and goals. */
#ifndef CHECK_CASES_H
#define CHECK_CASES_H

#include "dice.h"
#include "input.h"
#include "shapes.h"

struct case_list {
    lode_problem problem;
    uint64_t seed;
    size_t count;
    struct shape_list shapes;
    size_t ends[MAX_SHAPES]; /* the number of cases up to and including each shape */
};

/* An input, and what is asked of it. Only Gold Mine has a choice of sweep and goal. */
struct question {
    struct input input; /* one packed case */
    lode_sweep sweep;
    lode_goal goal;
};

void cases_list(lode_problem problem, uint64_t seed, bool quick, struct case_list *list);

/*
 * Makes one case, which depends only on the list and the index, and leaves in `dice` what further
 * choices should come from. False when out of memory.
 */
bool case_make(const struct case_list *list, size_t index, struct question *question,
               struct dice *dice);

#endif
