/*
 * Grading one submission, in four steps:
 *
 *     build.c    compile it twice around the harness: fast, and with sanitizers
 *     judge.c    check both programs on each group of inputs
 *     race.c     if all is correct, time the fast one in turns with the rungs
 *     marks.c    turn failures and times into points
 */
#ifndef GRADE_GRADER_H
#define GRADE_GRADER_H

#include "call.h"
#include "failure.h"
#include "input.h"
#include "ladder.h"
#include "placement.h"
#include "results.h"
#include "sandbox.h"

/* What is the same for every submission. */
struct grader {
    struct rubric rubric;
    const char *c_compiler;
    const char *cxx_compiler;
    bool check_only;
    struct input only_case; /* of --case, or empty */
    struct sandbox sandbox;

    /* Filled in by grader_open(). */
    struct ladder ladder;
    struct placement placement;
    char cpu[128];
};

struct submission {
    const char *path;
    const char *shown; /* how feedback names it */
    const char *keep;  /* a folder for its programs and failing inputs, or NULL */
    struct contents source;
};

enum { MAX_SOURCE_BYTES = 1 << 20, MAX_SAMPLES = 64 };
enum { MAX_LANES = (LADDER_MAX_RUNGS + 1) * RUBRIC_MAX_TEAMS };

/* The times of one contestant on one number of threads. */
struct lane {
    const struct ladder_rung *rung; /* NULL for the submission */
    int threads;
    struct sample samples[MAX_SAMPLES];
    size_t sample_count;
    double seconds; /* the one figure that ranks it */
};

/* Every lane at one size: the rungs in order, then the submission. */
struct heat {
    struct lane lanes[MAX_LANES];
    int lane_count;
};

struct group_result {
    int inputs; /* that were tried: 0 if the group was not reached */
    struct failure failure;
};

struct grade {
    struct failure build;
    char compiler[128]; /* the first line of its --version */
    struct group_result groups[GROUP_COUNT];
    bool timed;
    struct heat heats[RUBRIC_MAX_SIZES];
    double seconds; /* that grading took */
};

/* Completes a grader whose first members are set. Close it even if this fails. */
bool grader_open(struct grader *grader, struct error *error);
void grader_close(struct grader *grader);

/* Fills in a zeroed grade. False means that the grader failed, never that the submission did. */
bool grade_submission(const struct grader *grader, const struct submission *submission,
                      struct grade *grade, struct error *error);

/* The first thing found wrong, or FAULT_NONE. */
enum fault grade_fault(const struct grade *grade);

/* The reference's score, or on a `large` input that of the scalar kernel. */
bool expected_score(const struct grader *grader, const struct input *input, bool large,
                    int64_t *score, struct error *error);

#endif
