/* An input, described, and the question asked of it. */
#ifndef MODEL_WORKLOAD_H
#define MODEL_WORKLOAD_H

#include "input.h"

enum { DEFAULT_SEED = 1 };

struct workload {
    const struct problem *problem;
    const char *pattern; /* one of the problem's, or a label for an input that is not generated */
    lode_type type;
    size_t rows;
    size_t cols;
    size_t count;     /* of cases */
    uint64_t seed;    /* of the first case; each further one has the next */
    lode_sweep sweep; /* this and the goal count only if the problem has sweeps */
    lode_goal goal;
};

/* One case with the default seed, sweep and goal, in the narrowest type that holds the pattern. */
struct workload workload_of(const struct problem *problem, const char *pattern, size_t rows,
                            size_t cols);

/* Describes an input that is at hand. Of cases that differ in shape, the largest speaks for all. */
struct workload workload_of_input(const struct input *input, const char *label);

bool workload_equals(const struct workload *a, const struct workload *b);

struct name {
    char text[200];
};

/* Such as "gold/down/max/u8/uniform/512x1024". Names never change. */
struct name workload_name(const struct workload *workload);

/* In all its cases. Doubles, as a user may ask for more than size_t counts. */
double workload_items(const struct workload *workload);
double workload_bytes(const struct workload *workload);

/* Whether the reference solves it in a few seconds. Beyond that, scalar stands in for it. */
bool workload_suits_reference(const struct workload *workload);

static inline bool workload_goes_down(const struct workload *workload)
{
    return !workload->problem->has_sweeps || workload->sweep == LODE_SWEEP_DOWN;
}

/* A case's size along the sweep, which no path exceeds, and across it, which is a line's. */
static inline size_t workload_steps(const struct workload *workload, const lode_grid *grid)
{
    return workload_goes_down(workload) ? grid->rows : grid->cols;
}

static inline size_t workload_width(const struct workload *workload, const lode_grid *grid)
{
    return workload_goes_down(workload) ? grid->cols : grid->rows;
}

/* ---- Generating ---- */

/* NULL if the problem has no pattern of that name. */
const struct pattern *workload_pattern(const struct workload *workload);

/* Whether the pattern exists for this problem, type and size. */
bool workload_check(const struct workload *workload, struct error *error);

/* Checks, allocates and fills every case, on the calling thread. */
bool workload_generate(const struct workload *workload, struct input *input, struct error *error);

/*
 * Writes the part of case `index` that starts at (top, left) and is as large as `part`, with its
 * colours if the problem has any. The workload has passed its check.
 */
void workload_fill(const struct workload *workload, size_t index, size_t top, size_t left,
                   const lode_grid *part, const uint8_t *colours);

#endif
