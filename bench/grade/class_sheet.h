/*
 * The CSV of a class's grades, which is also all the state that resuming needs. Each row is one
 * line, and ends in a fingerprint of the submission and of all that its grade depends on.
 */
#ifndef GRADE_CLASS_SHEET_H
#define GRADE_CLASS_SHEET_H

#include "grader.h"

uint64_t sheet_fingerprint(const struct grader *grader, const char *name,
                           const struct contents *source);

/* Reads an earlier sheet, or gives NULL text if there is none. It refuses any other kind of file.
 */
bool sheet_read(const char *path, struct contents *sheet, struct error *error);

/* Rows come from malloc, without a line end. This one is NULL if the sheet has no such row. */
char *sheet_find_row(const struct contents *sheet, uint64_t fingerprint);

/* NULL when out of memory. A submission that the grader failed on has no marks or fingerprint. */
char *sheet_make_row(const struct grader *grader, const char *name, const struct grade *grade,
                     uint64_t fingerprint);

bool sheet_row_is_correct(const char *row);

/* Writes the rows that are not NULL, whole or not at all. */
bool sheet_write(const char *path, const struct grader *grader, char *const *rows, int count,
                 struct error *error);

#endif
