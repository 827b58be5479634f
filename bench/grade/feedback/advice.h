/* The part of the feedback that says why a correct submission is no faster. */
#ifndef GRADE_ADVICE_H
#define GRADE_ADVICE_H

#include "grade.h"

#include <stdio.h>

/* Of a grade that was timed, at its last size. */
void advice_write(FILE *stream, const struct grade *grade);

#endif
