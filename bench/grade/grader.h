/* Grading one submission, or a whole class. */
#ifndef GRADE_GRADER_H
#define GRADE_GRADER_H

#include "grade.h"

/* Completes a grader whose first members are set. It must not be copied after that. */
bool settings_prepare(struct settings *settings, struct error *error);

/* Builds the teacher's solutions, and checks each as if it were a submission. */
bool check_teachers_solutions(struct settings *settings, struct error *error);

void settings_free(struct settings *settings);

/* Reads a grade's source from its path, without any file of the teacher's. */
bool grade_read(struct grade *grade, enum header_reach reach, struct error *error);

/* Completes a grade likewise. False means that the grader failed, never that the submission did. */
bool grade_submission(struct grade *grade, struct error *error);

/*
 * Checks the teacher's solutions, and grades a folder's submissions into a CSV, or "-". Fails if
 * the grader could not grade them all, though not before it has tried each.
 */
bool grade_class(struct settings *settings, const char *folder, const char *sheet,
                 bool *all_correct, struct error *error);

#endif
