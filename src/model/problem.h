/*
 * All that the tools know about a problem. Each has a file here that fills in one of these, so the
 * tools ask what a problem is like, and never which it is.
 */
#ifndef MODEL_PROBLEM_H
#define MODEL_PROBLEM_H

#include "cells.h"
#include "error.h"
#include "lode.h"

enum { TASK_COUNT = LODE_TASK_PATH + 1 };

/* Indexed by lode_type, lode_sweep and lode_goal. Each list ends with NULL. */
extern const char *const type_names[], *const sweep_names[], *const goal_names[];

struct answer;
struct input;

/* One call of liblode. Scores are for every case of the input, a path or line for its first. */
typedef lode_status solve_fn(lode_solver *solver, const struct input *input, struct answer *answer);

struct problem {
    lode_problem id;
    const char *name;  /* "gold" */
    const char *title; /* "Gold Mine" */
    const char *item;  /* what rates count: "cell" */

    bool has_colours; /* a case is one column of values with a colour beside each */
    bool has_stars;   /* a cell of LODE_STAR is not a number */
    bool has_sweeps;  /* the user picks the sweep and goal; other problems go down, for the most */
    size_t most_rows[TYPE_COUNT];   /* 0 for a cell type that it does not take */
    size_t usual_rows, usual_cols;  /* of a benchmark that names no size */
    const struct pattern *patterns; /* "uniform" first; a NULL name ends them */

    double operations_per_item; /* the fewest lane operations that any kernel could take */
    /* The reference's work on one item, in Gold Mine cells. NULL if that is always 1. */
    double (*reference_cost)(size_t rows);

    solve_fn *solve[TASK_COUNT]; /* by lode_task; NULL for a task that it lacks */
    /* Scores the answer's path by the rules alone. False if the path breaks them. */
    bool (*rescore)(const struct input *input, lode_sweep sweep, const struct answer *answer,
                    int64_t *score);
};

/* Indexed by lode_problem, and ended by NULL. */
extern const struct problem *const problems[];

extern const struct problem gold_problem, fishing_problem, starry_problem;

static inline bool problem_takes(const struct problem *problem, lode_type type)
{
    return problem->most_rows[type] > 0;
}

/* Whether a case is any grid of numbers, as a picture is. */
static inline bool problem_is_plain_grid(const struct problem *problem)
{
    return !problem->has_colours && !problem->has_stars;
}

/* In both parsers `what` names the thing for the message, as in words.h. */
bool problem_parse(const char *what, const char *text, const struct problem **problem,
                   struct error *error);

/* ROWSxCOLS within the library's limits; with colours a count, which is *rows with *cols 1. */
bool problem_parse_size(const struct problem *problem, const char *what, const char *text,
                        size_t *rows, size_t *cols, struct error *error);

struct size_name {
    char text[48];
};

/* As problem_parse_size() reads it. */
struct size_name problem_size_name(const struct problem *problem, size_t rows, size_t cols);

#endif
