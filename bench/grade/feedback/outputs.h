/* The forms that one grade is handed back in. */
#ifndef GRADE_OUTPUTS_H
#define GRADE_OUTPUTS_H

#include "grade.h"

/* The page that a student reads: plain UTF-8 text from malloc, or NULL when out of memory. */
char *feedback_text(const struct grade *grade);

/* Adds its rows, and its marks under "grade", to results that were started before grading. */
void record_grade(struct results *results, const struct grade *grade);

/* Gradescope's results.json. */
bool gradescope_write(const char *path, const struct grade *grade, const char *feedback,
                      struct error *error);

/* A valid one with no points, for when there is no grade. It tells only the first line of `why`. */
bool gradescope_write_excuse(const char *path, const char *why, struct error *error);

/* Makes a folder of --keep, and claims the files that a grading may write there. */
bool claim_kept_files(const struct settings *settings, const char *folder, bool with_feedback,
                      struct error *error);

#endif
