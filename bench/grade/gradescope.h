/* Gradescope's results.json. */
#ifndef GRADE_GRADESCOPE_H
#define GRADE_GRADESCOPE_H

#include "grader.h"

bool gradescope_write(const char *path, const struct grader *grader, const struct grade *grade,
                      const char *feedback, struct error *error);

/* A valid file with no points, for when there is no grade. */
bool gradescope_write_excuse(const char *path, const char *why, struct error *error);

#endif
