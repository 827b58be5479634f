/* Grades a folder of submissions, one at a time so that they do not disturb each other's times. */
#ifndef GRADE_CLASS_H
#define GRADE_CLASS_H

#include "grader.h"

struct class_request {
    const char *folder;
    const char *sheet; /* the CSV, or "-" */
    const char *keep;  /* gets a folder of feedback and programs for each submission, or NULL */
};

/* Fails if the grader could not grade them all, though not before it has tried each. */
bool grade_class(const struct grader *grader, const struct class_request *request,
                 bool *all_correct, struct error *error);

#endif
