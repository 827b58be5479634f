/* All that the grader knows about a problem: one row of a table in assignment.c. */
#ifndef GRADE_ASSIGNMENT_H
#define GRADE_ASSIGNMENT_H

#include "harness/harness.h"
#include "problem.h"

/*
 * The last of a problem's own groups has the rubric's timed sizes in place of shapes. After those
 * comes the group of the teacher's inputs, if there are any.
 */
enum { LARGE_GROUP = 4, OWN_GROUP_COUNT, TEACHER_GROUP = OWN_GROUP_COUNT, GROUP_COUNT };

/* A workload's size, for lists of sizes. Each list ends with 0 columns. */
struct extent {
    size_t rows, cols;
};

static inline struct extent extent_turned(struct extent extent, bool turn)
{
    return turn ? (struct extent){extent.cols, extent.rows} : extent;
}

/* Patterns of planted.h, each drawn several times at each shape. */
struct planting {
    const char *const *patterns;
    const struct extent *shapes;
    int draws; /* 0 for none */
};

/* Inputs that a rubric gives points for: every one of the patterns at every one of the shapes. */
struct input_group {
    const char *name;
    const char *summary;
    const char *const *patterns; /* ended by NULL; the first depends on the seed */
    const struct extent *shapes; /* as swept down, smallest first */
    struct planting planted;
};

struct default_rung {
    const char *name; /* NULL ends a ladder */
    double points;    /* when the rubric gives none */
};

/* What depends on the way that paths go. */
struct course {
    const struct default_rung *ladder; /* where its first rung takes the rubric's inputs */
    struct extent threaded_size;       /* large enough for threads to pay, barriers and all */
};

struct assignment {
    const struct problem *problem;
    const char *signature;  /* of the function that a submission defines */
    enum literal_form form; /* of its arguments, and of an input that is written out */
    lode_type type;         /* of its cells, or of the values of fish */
    /* Large beside the overhead of a call, yet small enough to time the slowest rung often. */
    struct extent usual_size;
    const struct input_group *groups; /* OWN_GROUP_COUNT of them */
    struct course down, right;
};

/* The ladder that every problem has, whatever the rubric. */
extern const struct default_rung plain_ladder[];

/* NULL if the problem has none. */
const struct assignment *assignment_of(const struct problem *problem);

const struct input_group *assignment_group(const struct assignment *assignment, int index);

#endif
