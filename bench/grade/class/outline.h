/*
 * What is left of some code once its comments, layout and names are set aside: a hash of each run
 * of a dozen tokens. Two files are alike in so far as they have runs in common.
 */
#ifndef GRADE_OUTLINE_H
#define GRADE_OUTLINE_H

#include "pool.h"

#include <stdint.h>

/* All zero is empty. */
struct outline {
    uint64_t *runs; /* rising, each once */
    size_t count;
};

/* Adds a text, less each token of any run that `given` has. Its memory is the pool's. */
void outline_add(struct outline *outline, const char *text, const struct outline *given,
                 struct pool *pool);

size_t outline_shared(const struct outline *a, const struct outline *b);

#endif
