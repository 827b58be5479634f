/*
 * The steps of grading one submission, which grader.c takes in order:
 *
 *     compile/    build it around the harness: fast, with sanitizers, and with ThreadSanitizer
 *     checks/     try those programs on each group of inputs/, in the sandbox/
 *     timing/     if all is correct, time the fast one in turns with the rungs
 *     feedback/   find out where its time goes, and write the grade down
 *
 * class/ does that for each submission in a folder. The `settings` are the same for all of them, a
 * `job` is the state of one while it is being graded, and its `grade` is what remains afterwards.
 *
 * A function in these files is false when its work cannot go on. Either the grader has failed and
 * `error` says why, or else the submission has, and its failure is in the grade.
 */
#ifndef GRADE_JOB_H
#define GRADE_JOB_H

#include "checks/oracle.h"
#include "grade.h"
#include "sandbox/word_list.h"

struct job {
    struct grade *grade;
    const struct rubric *rubric;
    struct error error;              /* empty until the grader fails */
    struct built_program *program;   /* the caller removes it */
    struct oracle oracle;            /* and rests this */
    bool stalls_when_oversubscribed; /* it spins, and so crawls on more threads than there are CPUs
                                      */
};

bool build_submission(struct job *job);

/* Where that cannot be done, it leaves the reason in the grade and is still true. */
bool build_race_detector(struct job *job);

/* Gives up on ThreadSanitizer, for a reason that completes "not used, as ...". */
void distrust_race_detector(struct job *job, const char *reason);

/* Rewrites a FAULT_RACE, whose text is the sanitizer's report, to name the submission's lines. */
void explain_race(struct job *job, struct failure *failure);

/* Fills in lode's own groups, or with --case the first alone; and the teacher's group. */
bool judge_submission(struct job *job);
bool judge_teachers_cases(struct job *job);

/* Fills in the grade's timings. A fault that shows only here goes to the group of large inputs. */
bool time_submission(struct job *job);

/* These fill in the grade's loops and its profile. */
bool gather_remarks(struct job *job);
bool profile_submission(struct job *job);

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
bool evidence_add(struct job *job, int group, struct origin origin, const struct input *input);

/* Whether a student may learn nothing of that input. */
bool origin_is_hidden(const struct job *job, struct origin origin);

#endif
