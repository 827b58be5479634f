/*
 * The CSV of a class's grades, which is also all the state that resuming needs. Each row is one
 * line. Its grade ends in a fingerprint of the submission and of all that the grade depends on.
 */
#ifndef GRADE_CLASS_SHEET_H
#define GRADE_CLASS_SHEET_H

#include "grade.h"

struct student {
    const char *name;    /* of a file or a folder in the class's folder */
    const char *row;     /* up to its fingerprint; NULL until the submission is graded */
    const char *same_as; /* the last column, which every run works out anew */
};

/* Reads an earlier sheet, or gives NULL text if there is none. It refuses any other file. */
bool sheet_read(const char *path, struct contents *sheet, struct error *error);

/* The row of a grade that has only its source so far, or NULL if the sheet has none. It is
 * `outdated` if an earlier release's checks gave it. */
const char *sheet_find_row(const struct contents *sheet, const char *name,
                           const struct grade *grade, struct pool *pool, bool *outdated);

/* A submission that the grader failed on has no marks or fingerprint. */
const char *sheet_make_row(const char *name, const struct grade *grade, struct pool *pool);

bool sheet_row_is_correct(const char *row);

/* Writes the rows that there are, whole or not at all. */
bool sheet_write(const char *path, const struct grader *grader, const struct student *students,
                 size_t count, struct error *error);

#endif
