/* The kernels that a submission is ranked among, and the child that runs one of the library's. */
#ifndef GRADE_LADDER_H
#define GRADE_LADDER_H

#include "kernel_table.h"
#include "teacher.h"

enum { LADDER_MAX_RUNGS = 12 + RUBRIC_MAX_GOALS + RUBRIC_MAX_RIVALS };

struct ladder_rung {
    const char *name;            /* as a rubric names it, so perhaps "autovec" */
    const struct kernel *kernel; /* either this is NULL, or the next */
    const struct solution *solution;
};

struct ladder {
    struct ladder_rung rungs[LADDER_MAX_RUNGS]; /* the first is the textbook method */
    int count;
};

/*
 * Settles the rubric's instruction set, default size and default goals, and lists the rungs. Fails
 * if the CPU lacks that instruction set, or if a goal names no rung that it allows.
 */
bool ladder_plan(struct rubric *rubric, const struct teacher *teacher, struct ladder *ladder,
                 struct error *error);

/* For --quick: keeps the first rung, and those of lode's that teach. */
void ladder_shorten(struct ladder *ladder);

/* The whole life of a rung's child. */
bool ladder_serve(const struct workload *workload, const char *kernel, struct error *error);

#endif
