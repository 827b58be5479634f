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

#include <math.h>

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
    double busy_cpus;    /* about how many it keeps busy, if more than one */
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
    double peaks[SIDES]; /* of resident memory, in bytes; or 0 */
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

/* One case in one pair of fresh processes, while perf samples them. */
struct profiled_run {
    const struct gate_case *item;
    struct run_length length;
    double limit; /* the seconds that both may take */
    /* The harness fills the rest. */
    pid_t pids[SIDES];
    double work[SIDES];    /* that each side did, as the seconds that BASE takes for it */
    double cut_after;      /* the seconds after which a side was killed, or 0 */
    bool is_whole_program; /* and not this case alone */
};

/* The share of --profile that is for the runs. perf needs the rest to read its samples. */
#define SAMPLING_SHARE 0.75

/* A --profile that has time to spare for a pair of runs. */
static inline double profile_seconds_for(double pair_seconds)
{
    return ceil(1.2 * pair_seconds / SAMPLING_SHARE + 1);
}

enum recognition { RECOGNITION_FAILED, RECOGNISED, NOT_RECOGNISED };

/* The options that apply to some harnesses only. */
enum {
    TAKES_KERNEL = 1 << 0,
    TAKES_ARGUMENTS = 1 << 1,
    TAKES_CPU_TIME = 1 << 2,
    TAKES_COUNTERS = 1 << 3,
    TAKES_UNITS = 1 << 4, /* so that even the default metric may be no time */
    TAKES_CASES = 1 << 5,
    TAKES_SAME_OUTPUT = 1 << 6,
};

struct harness {
    const char *name;   /* for --harness, and the JSON's `kind` */
    const char *phrase; /* what one side is, for messages */
    unsigned takes;
    double timeout;                   /* the default */
    double least_budget, budget_each; /* for the default: in all, and for each group */
    double least_runs;                /* of each group, that the default has time for */

    /*
     * Tries one side with executable_probe(). If it is not of this kind, `why` may get the reason.
     * It is NULL where only --harness can tell.
     */
    enum recognition (*recognise)(struct pair *pair, enum side side, struct error *why);

    /*
     * Adds the cases to the gate, and groups to the pair for those that it leaves undecided. Where
     * there are groups, it also calls executables_prepare().
     */
    bool (*list)(struct pair *pair, struct error *error);

    /* Fills a zeroed sample for each case of the group. */
    enum run_end (*run)(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *samples, struct error *error);

    /* Runs one case of the group on both sides, with about the same work on each. */
    bool (*profile)(struct pair *pair, struct case_group *group, struct profiled_run *profiled,
                    struct error *error);

    /* Adds its last notes and warnings, and frees its state. It follows even a failed list(). */
    void (*finish)(struct pair *pair);
};

/* The end of a message for a program that is not what the gate took it for. */
#define OTHER_HARNESSES                                                                            \
    "To time any program whole, give --harness command; if it prints results, --harness results"

/*
 * The core for a group's next run on one thread. It changes from run to run, so that a core with a
 * busy neighbour, or a second gate on the same machine, spoils only some samples.
 */
static inline const int *pair_core(const struct pair *pair, const struct case_group *group)
{
    return &pair->plan.cpus[(group->first + group->runs) % (size_t)pair->plan.cores];
}

#endif
