/* What a check does differently for each problem. One that has no file here is a plain grid. */
#ifndef CHECK_PROBLEM_CHECKS_H
#define CHECK_PROBLEM_CHECKS_H

#include "call.h"
#include "random.h"
#include "shapes.h"

struct problem_checks {
    void (*add_shapes)(struct shape_list *list, bool quick);
    /* The rough cost of checking a shape, in Gold Mine cells. */
    size_t (*work)(struct shape shape);
    size_t most_work;   /* of one case in a full check */
    size_t work_budget; /* a shape gets further cases until they cost this, */
    size_t most_cases;  /* or are so many */

    /* The rest may be NULL. */

    /* Whether the shape is tried with every pattern as it is, and then many times more. */
    bool (*is_critical)(struct shape shape);
    /* Now and then makes a case hard in a way of this problem's own. */
    void (*twist)(struct input *input, struct random *random);
    /*
     * Two calls, the second resuming from the first, as MPI ranks make them. They give the final
     * line if the problem has one, and otherwise the score.
     */
    lode_status (*solve_in_halves)(const struct call *call, const struct input *input,
                                   struct answer *answer);
};

extern const struct problem_checks gold_checks, fishing_checks, starry_checks;

const struct problem_checks *checks_of(const struct problem *problem);

#endif
