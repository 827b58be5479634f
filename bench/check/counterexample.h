/* A trial that a kernel failed. */
#ifndef CHECK_COUNTEREXAMPLE_H
#define CHECK_COUNTEREXAMPLE_H

#include "trial.h"

#include <stdio.h>

struct counterexample {
    const struct kernel *kernel;
    struct check_case checked;
    struct setting setting;
    struct trial_result result;
};

/* Makes the setting plainer and the input smaller, for as long as it fails in the same way. */
void counterexample_shrink(struct counterexample *example, unsigned timeout);

/* What went wrong and in which setting, with the input if it is small. */
void counterexample_print(const struct counterexample *example, FILE *out);

#endif
