/*
 * The CSV of a class's grades, which is also all the state that resuming needs. A run owns only
 * lode's columns in the rows of its own submissions, and leaves every other cell as it is.
 */
#ifndef GRADE_CLASS_SHEET_H
#define GRADE_CLASS_SHEET_H

#include "grade.h"
#include "spreadsheet.h"

struct student {
    const char *name;        /* of a file or a folder in the class's folder */
    const char *fingerprint; /* of the submission, and of all else that its grade depends on */
    const char *same_as;     /* which every run works out anew */
    const char *trouble;     /* why it has no source, or "" */
    bool is_included;        /* it is no student, but a header of some */
    bool has_grade;          /* for that fingerprint */
    bool is_correct;
};

/* Reads an earlier sheet, if there is one, and refuses any other file unless forced. */
bool sheet_open(struct spreadsheet *sheet, const char *path, const struct settings *settings,
                struct error *error);

/* For a grade that has only its source so far. */
const char *sheet_fingerprint(const char *name, const struct grade *grade, struct pool *pool);

/* Takes the student's grade from the sheet, if that has one with the same fingerprint. */
void sheet_recall(struct spreadsheet *sheet, struct student *student);

/* A submission that the grader failed on keeps any earlier row, and otherwise has no marks. */
void sheet_enter(struct spreadsheet *sheet, struct student *student, const struct grade *grade);

#endif
