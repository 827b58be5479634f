/*
 * The steps of grading one submission, which grader.c takes in order:
 *
 *     build.c     compile it twice around the harness: fast, and with sanitizers
 *     judge.c     check both programs on each group of inputs
 *     timing.c    if all is correct, time the fast one in turns with the rungs
 *
 * A function in these files is false when its work cannot go on. Either the grader has failed and
 * `error` says why, or else the submission has, and its failure is in the grade.
 */
#ifndef GRADE_STEPS_H
#define GRADE_STEPS_H

#include "child.h"
#include "grade.h"

enum variant { VARIANT_SANITIZED, VARIANT_FAST, VARIANT_COUNT };

struct grading {
    struct grade *grade;
    const struct rubric *rubric;
    struct error error; /* empty until the grader fails */
    bool is_cxx;
    struct path compiler;
    struct path folder; /* of the programs, or empty; the caller removes it */
};

bool build_submission(struct grading *grading);

/* One of the programs with the rubric's limits, for a team of this many threads, on any CPU. */
struct sandbox_spec build_spec(const struct grading *grading, enum variant variant, int threads);

/* Fills in the grade's groups. A --case counts as the first, and as the only one. */
bool judge_submission(struct grading *grading);

/* Fills in the grade's timings. A fault that shows only here goes to the group of large inputs. */
bool time_submission(struct grading *grading);

/*
 * Completes a group's failure with its input and a command that tries it again, and saves the input
 * if the grade keeps things. `workload` is from before any shrinking, and NULL for --case. False.
 */
bool evidence_add(struct grading *grading, int group, const struct workload *workload,
                  const struct input *input);

#endif
