/* A grade as a result file, which `lode report` plots. */
#ifndef GRADE_RECORD_H
#define GRADE_RECORD_H

#include "grader.h"
#include "results.h"

/* Adds a row for each lane, and the marks under "grade", to results that were started before. */
void record_grade(struct results *results, const struct grader *grader,
                  const struct submission *submission, const struct grade *grade);

#endif
