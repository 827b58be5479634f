/* The teacher's own files, which a rubric names. */
#ifndef GRADE_TEACHER_H
#define GRADE_TEACHER_H

#include "compile/code.h"
#include "compile/program.h"
#include "inputs/case_set.h"
#include "inputs/rule.h"

/* The reference, or a rival. */
struct solution {
    const char *name; /* as a row of the ladder */
    char role[48];    /* such as "rival.fast", for messages */
    struct path path;
    struct code source;
    struct built_program program; /* once it has been checked */
};

/* All zero is an assignment that is wholly lode's. */
struct teacher {
    struct solution solutions[1 + RUBRIC_MAX_RIVALS]; /* the reference first, if there is one */
    int count;
    const struct solution *reference;
    struct rule rule; /* of the reference, once that has been built */
    struct code starter;
    struct case_set cases;
    uint64_t hash; /* of all that a grade depends on: the solutions and the cases */
};

/* Paths in the rubric start from `folder`. The teacher must be freed even if this fails. */
bool teacher_read(struct teacher *teacher, const struct rubric *rubric, const char *folder,
                  struct error *error);

void teacher_free(struct teacher *teacher);

/* Takes from a submission any header beside it that is part of one of the teacher's solutions. */
void teacher_withhold(const struct teacher *teacher, struct code *submission);

/*
 * Says that a file of the teacher's is broken, and is false. Only the message's first line may
 * reach a student, since the details may quote the file.
 */
bool teacher_blame(struct error *error, const char *what, const char *details);

#endif
