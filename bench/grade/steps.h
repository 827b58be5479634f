/*
 * The steps of grading one submission, which grader.c takes in order:
 *
 *     build.c     compile it around the harness: fast, and with sanitizers
 *     races.c     if it has threads, once more with ThreadSanitizer
 *     judge.c     check those programs on each group of inputs
 *     timing.c    if all is correct, time the fast one in turns with the rungs
 *     remarks.c   and ask the compiler which loops it did not vectorise
 *
 * A function in these files is false when its work cannot go on. Either the grader has failed and
 * `error` says why, or else the submission has, and its failure is in the grade.
 */
#ifndef GRADE_STEPS_H
#define GRADE_STEPS_H

#include "grade.h"
#include "oracle.h"
#include "word_list.h"

struct grading {
    struct grade *grade;
    const struct rubric *rubric;
    struct error error;            /* empty until the grader fails */
    struct built_program *program; /* the caller removes it */
    struct oracle oracle;          /* and rests this */
    bool stalls_in_crowds;         /* it spins, and so crawls on more threads than there are CPUs */
};

bool build_submission(struct grading *grading);

/* Where that cannot be done, it leaves the reason in the grade and is still true. */
bool build_race_detector(struct grading *grading);

/* Gives up on ThreadSanitizer, for a reason that completes "not used, as ...". */
void distrust_race_detector(struct grading *grading, const char *reason);

/* Rewrites a FAULT_RACE, whose text is the sanitizer's report, to name the submission's lines. */
void explain_race(struct grading *grading, struct failure *failure);

/* Fills in lode's own groups, or with --case the first alone; and the teacher's group. */
bool judge_submission(struct grading *grading);
bool judge_teachers_cases(struct grading *grading);

/* Fills in the grade's timings. A fault that shows only here goes to the group of large inputs. */
bool time_submission(struct grading *grading);

/* Fills in the grade's loops. */
bool gather_remarks(struct grading *grading);

/* Where an input came from: it was either generated or given. */
struct origin {
    const struct workload *workload;
    const struct given_case *given;
    bool is_teachers;
    bool shrunk;
};

/*
 * Completes a group's failure with its input and a command that tries it again, and saves the input
 * if the grade keeps things. Of a hidden input it leaves only the kind of fault. False.
 */
bool evidence_add(struct grading *grading, int group, struct origin origin,
                  const struct input *input);

/* Whether a student may learn nothing of that input. */
bool origin_is_hidden(const struct grading *grading, struct origin origin);

#endif
