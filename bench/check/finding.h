/* A trial that a kernel failed. */
#ifndef CHECK_FINDING_H
#define CHECK_FINDING_H

#include "trial.h"

#include <stdio.h>

struct finding {
    const struct kernel *kernel;
    struct question question;
    struct setting setting;
    struct verdict verdict;
};

/* Makes the setting plainer and the input smaller, for as long as it fails in the same way. */
void finding_shrink(struct finding *finding, unsigned timeout);

/* What went wrong and in which setting, with the input if it is small. */
void finding_print(const struct finding *finding, FILE *out);

#endif
