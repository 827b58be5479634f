/* All that the grader knows about a problem: one row of a table in assignment.c. */
#ifndef GRADE_ASSIGNMENT_H
#define GRADE_ASSIGNMENT_H

#include "harness/harness.h"
#include "problem.h"

/* The last group of each problem has the rubric's timed sizes in place of shapes of its own. */
enum { GROUP_COUNT = 5, LARGE_GROUP = GROUP_COUNT - 1 };

/* A workload's size, for lists of sizes. Each list ends with 0 columns. */
struct extent {
    size_t rows, cols;
};

/* Inputs that a rubric gives points for: every one of the patterns at every one of the shapes. */
struct input_group {
    const char *name;
    const char *summary;
    const char *const *patterns; /* ended by NULL; the first depends on the seed */
    const struct extent *shapes; /* as swept down, smallest first */
};

struct default_rung {
    const char *name; /* NULL ends a ladder */
    double points;    /* when the rubric gives none */
};

struct assignment {
    const struct problem *problem;
    const char *signature;  /* of the function that a submission defines */
    enum literal_form form; /* of its arguments, and of an input that is written out */
    lode_type type;         /* of its cells, or of the values of fish */
    /* Large beside the overhead of a call, yet small enough to time the slowest rung often. */
    struct extent usual_size;
    const struct input_group *groups;  /* GROUP_COUNT of them */
    const struct default_rung *ladder; /* where its first rung takes the rubric's inputs */
};

/* The ladder that every problem has, whatever the rubric. */
extern const struct default_rung plain_ladder[];

/* NULL if the problem has none. */
const struct assignment *assignment_of(const struct problem *problem);

#endif
