/* Inputs that a person supplies: the teacher's own, or those of --case. */
#ifndef GRADE_CASE_SET_H
#define GRADE_CASE_SET_H

#include "pool.h"
#include "rubric.h"

enum { MAX_SET_CASES = 4096 };

struct given_case {
    struct input input; /* one packed case, in the assignment's type */
    const char *file;
    const char *name; /* the file, and its place there if that has several */
};

/* All zero is empty. */
struct case_set {
    struct pool pool;
    struct given_case *cases;
    size_t count;
    size_t items;
};

/* Adds every file in a folder and below it, in the order of their names. */
bool case_set_add_folder(struct case_set *set, const struct rubric *rubric, const char *folder,
                         struct error *error);

/* Adds rows such as "1 2/3 4", or a file, or PATTERN:SIZE:SEED. */
bool case_set_add(struct case_set *set, const struct rubric *rubric, const char *text,
                  struct error *error);

void case_set_free(struct case_set *set);

#endif
