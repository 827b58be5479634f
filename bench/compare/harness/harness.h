/*
 * A harness is one kind of thing that the gate compares. It lists the cases, and runs some of them
 * on both sides for about as long as it is told. The scheduler and the verdict know no more of it.
 *
 * To add one, write a file that defines a `struct harness`, and give it a row in harnesses.c.
 */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H

#include "executable.h"
#include "placement.h"

/* Cases that can only run together. Most groups have one. Times are in seconds, by the clock. */
struct case_group {
    size_t first, count; /* among the gate's cases */
    /* A run of some length takes about overhead + cost_factor * length, for both sides. */
    double overhead, cost_factor;
    double slice;         /* the length of the first slices */
    double longest_slice; /* beyond which longer slices would be no less noisy */
    /* The bounds of a long run (see evidence.h). Both are 0 if slices cannot mislead. */
    double least_long_run, full_long_run;
    bool needs_long_run; /* the harness has something to learn from one */
    size_t runs;         /* so far */
    void *state;         /* the harness's own */
};

/* BASE and NEW, while they are compared. */
struct pair {
    struct gate *gate;
    const struct harness *harness;
    struct executable programs[SIDES];
    struct placement plan;     /* the CPUs that they are timed on */
    double timeout;            /* seconds after which a program counts as hung */
    struct case_group *groups; /* in the gate's pool */
    size_t group_count;
    void *state; /* the harness's own */
};

/* One case in one pair of fresh processes. The values count only if both sides were timed. */
struct paired_sample {
    struct attempt attempts[SIDES];
    double values[SIDES];
};

struct run_length {
    double seconds;
    bool is_long;
};

enum run_end {
    RUN_FAILED, /* and the whole comparison cannot go on */
    RUN_SAMPLED,
    RUN_RESTARTED, /* the group runs in another way from now on, so no earlier sample counts */
};

enum recognition { RECOGNITION_FAILED, RECOGNISED, NOT_RECOGNISED };

/* The options that apply to some harnesses only. */
enum { TAKES_KERNEL = 1, TAKES_ARGUMENTS = 2, TAKES_METRIC = 4 };

struct harness {
    const char *name;   /* the JSON's `kind` */
    const char *phrase; /* what one side is, for messages */
    unsigned takes;
    double timeout;                   /* the default */
    double least_budget, budget_each; /* for the default: in all, and for each group */

    /* Tries one side with executable_probe(). If it is not of this kind, `why` may get the reason.
     */
    enum recognition (*recognise)(struct pair *pair, enum side side, struct error *why);

    /* Adds the cases to the gate, and groups to the pair for those that it leaves undecided. */
    bool (*list)(struct pair *pair, struct error *error);

    /* Fills a zeroed sample for each case of the group. */
    enum run_end (*run)(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *samples, struct error *error);

    /* Adds its last notes and warnings, and frees its state. It follows even a failed list(). */
    void (*finish)(struct pair *pair);
};

/*
 * The core for a group's next run on one thread. It changes from run to run, so that a core with a
 * busy neighbour, or a second gate on the same machine, spoils only some samples.
 */
static inline const int *pair_core(const struct pair *pair, const struct case_group *group)
{
    return &pair->plan.cpus[(group->first + group->runs) % (size_t)pair->plan.cores];
}

#endif
