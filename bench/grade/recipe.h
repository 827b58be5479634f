/* The inputs that a submission gets, and the two ways of writing one down for --case. */
#ifndef GRADE_RECIPE_H
#define GRADE_RECIPE_H

#include "groups.h"
#include "input.h"

#include <stdio.h>

/* Written as PATTERN:SIZE:SEED. */
struct recipe {
    const char *pattern;
    struct extent size;
    uint64_t seed;
};

/* One case in the types of a submission's signature, but with a star as LODE_STAR. */
bool recipe_make(const struct problem *problem, const struct recipe *recipe, struct input *input,
                 struct error *error);

/* The same from a recipe's text, or from rows such as "1 2/3 4". */
bool recipe_parse(const struct problem *problem, const char *text, struct input *input,
                  struct error *error);

/* Writes the rows, with `between` between them. */
void literal_write(FILE *stream, const struct input *input, const char *between);

/* A number that a submission cannot predict. */
uint64_t secret_number(void);

#endif
