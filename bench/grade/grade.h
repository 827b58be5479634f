/* A submission, what grading found out about it, and the points that this earns. */
#ifndef GRADE_GRADE_H
#define GRADE_GRADE_H

#include "failure.h"
#include "feedback/loops.h"
#include "placement.h"
#include "results.h"
#include "timing/ladder.h"

enum { MAX_SAMPLES = 256 };

/* What is the same for every submission. */
struct settings {
    struct rubric rubric;
    struct teacher teacher;
    const char *shown_rubric; /* how feedback names its file, if it has one */
    const char *c_compiler, *cxx_compiler;
    bool check_only, is_quick, shows_assembly;
    struct case_set only_cases; /* of --case, or empty */
    const char *keep;           /* the folder of --keep, or NULL */
    struct sandbox sandbox;

    /* Filled in by grader_prepare(). */
    struct ladder ladder;
    struct placement placement;
    char cpu[128];
};

/* The times of a rung or the submission, at one size and on one number of threads. */
struct timed_row {
    struct bench_case of;
    const struct ladder_rung *rung; /* NULL for the submission */
    struct sample samples[MAX_SAMPLES];
    size_t repetitions;
    double seconds; /* the one figure that ranks it */
};

/* Every row at one size: the rungs in order, then the submission. */
struct timing {
    struct timed_row *rows;
    size_t count;
    double hertz;               /* of the core that ran them; 0 if that is not known */
    double read_bytes_a_second; /* the roof, on the most threads */
};

/* The submission's rows: the first is on one thread, and the last on the most. */
static inline const struct timed_row *lone_row(const struct timing *timing)
{
    const struct timed_row *row = timing->rows;
    while (row->rung)
        row++;
    return row;
}

static inline const struct timed_row *own_row(const struct timing *timing)
{
    return &timing->rows[timing->count - 1];
}

struct hot_loop {
    struct machine_loop code;
    const struct code_file *file; /* NULL if it is not known */
    long line;
    const char *assembly;
};

enum { MOST_HOT_LOOPS = 3 };
#define LEAST_HOT_SHARE 0.12

/* Where the submission's CPU time went, at the last size and on the most threads. */
struct profile {
    bool is_known;
    struct hot_loop loops[MOST_HOT_LOOPS]; /* the hottest first */
    size_t loop_count;
    double library_share; /* in the C library, OpenMP's runtime, and what those ask of Linux */
    double waits; /* at barriers and for other threads to end, in a call, over all its threads */
    double own_bytes; /* of memory that a call touches beside the input */
};

/* What the compiler made of a loop. */
struct loop_remark {
    const struct code_file *file;
    long line;
    bool is_vectorised, is_left;  /* both, if the compiler made several copies of it */
    bool is_outer;                /* it holds others, so nobody expects it to be */
    const char *reason, *meaning; /* if not: in the compiler's words, and in ours. Or NULL */
};

struct group_result {
    int inputs; /* that were tried: 0 if the group was not reached */
    struct failure failure;
};

struct grade {
    const struct settings *settings;
    const char *path;  /* of the submission */
    const char *shown; /* how feedback names it */
    const char *keep;  /* a folder for its programs and failing inputs, or NULL */
    struct code source;

    /* At first all zero. */
    struct pool pool;
    struct failure build;
    char compiler[128]; /* the first line of its --version */
    bool has_threads;
    const char *races_unchecked; /* why ThreadSanitizer was not used on those; otherwise NULL */
    struct group_result groups[GROUP_COUNT];
    bool timed;
    struct timing timings[RUBRIC_MAX_SIZES];
    struct profile profile;
    struct loop_remark *loops;
    size_t loop_count;
    double seconds; /* that grading took */
};

/* Frees the source too. */
void grade_free(struct grade *grade);

/* The first thing found wrong, which may be FAULT_NONE. */
const struct failure *grade_failure(const struct grade *grade);
enum fault_kind grade_fault(const struct grade *grade);

struct mark {
    char name[48];     /* a group's, or "speed.RUNG" */
    char outcome[128]; /* one line on how it went */
    double points, most;
    bool passed;  /* in full, even if it is worth nothing */
    double ratio; /* for a speed goal: the submission's speed over the rung's, or 0 if not timed */
};

/* The groups in order, then the speed goals and that for scaling, unless the grader only checks. */
struct marks {
    struct mark parts[GROUP_COUNT + RUBRIC_MAX_GOALS + 1];
    int count;
    double points, most;
    double speedup; /* over the first rung, or 0 */
};

struct marks marks_of(const struct grade *grade);

/* The share of a goal's points, from 0 to 1, that a speed ratio earns. */
double goal_share(const struct speed_goal *goal, double ratio);

#endif
