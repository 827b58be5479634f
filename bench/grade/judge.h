/* Checks a submission's answers, and finds out what to tell the student about a wrong one. */
#ifndef GRADE_JUDGE_H
#define GRADE_JUDGE_H

#include "build.h"

/* Fills in the grade's groups. A --case counts as the first, and as the only one. */
bool judge_submission(const struct build *build, struct grade *grade, struct error *error);

#endif
