/* Times a submission in turns with the rungs: the same harness, inputs, CPUs and clock. */
#ifndef GRADE_RACE_H
#define GRADE_RACE_H

#include "build.h"

/* Fills in the grade's heats. A fault that shows only here goes to the group of large inputs. */
bool race_submission(const struct build *build, struct grade *grade, struct error *error);

#endif
