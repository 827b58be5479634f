/* Completes a failure with the input that it was made on, and a command that tries it again. */
#ifndef GRADE_EVIDENCE_H
#define GRADE_EVIDENCE_H

#include "build.h"
#include "recipe.h"

struct evidence {
    const char *group;
    const struct recipe *recipe; /* of the input before any shrinking; NULL for --case */
    const struct input *input;
};

/* Also saves the input, if the submission has a folder to keep things in. */
bool evidence_add(const struct build *build, const struct evidence *evidence,
                  struct failure *failure, struct error *error);

#endif
