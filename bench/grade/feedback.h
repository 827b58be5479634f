/* A grade as the page that a student reads. */
#ifndef GRADE_FEEDBACK_H
#define GRADE_FEEDBACK_H

#include "marks.h"

/* Plain UTF-8 text from malloc, or NULL when out of memory. */
char *feedback_text(const struct grader *grader, const struct submission *submission,
                    const struct grade *grade);

/* One line on how the part at `index` of the marks went. */
void feedback_put_outcome(FILE *stream, const struct grader *grader, const struct grade *grade,
                          const struct marks *marks, int index);

#endif
