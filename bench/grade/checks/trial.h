/* Trying one of a submission's programs on one input after another. */
#ifndef GRADE_TRIAL_H
#define GRADE_TRIAL_H

#include "job.h"

struct trial {
    struct job *job;
    int group;
    enum variant variant;
    struct runner runner;
    bool abandoned;            /* a sanitizer's cost took it past a limit, which is no fault */
    double seconds;            /* of wall time in calls on the usual numbers of threads */
    double large_team_seconds; /* in calls on more threads */
    unsigned large_teams;      /* how many of those there have been */
    uint64_t heap_bytes;

    /* How the next call is made, and the mistake that is being explained. */
    enum guard_side side;
    int threads;
    int64_t expected, answer;
};

void trial_open(struct trial *trial, struct job *job, int group, enum variant variant);
void trial_close(struct trial *trial);

enum thoroughness {
    TRY_ONCE,
    TRY_EVERY_WAY, /* against each guard zone: on one thread, on several, and on more than there are
                      CPUs */
};

/* False at a fault, which is then in the trial's group, or at the grader's error. */
bool trial_try(struct trial *trial, struct origin origin, const struct input *input,
               enum thoroughness thoroughness);

/* The seconds of work so far, in the submission, the teacher's reference and the grader. */
double trial_effort(const struct trial *trial);

#endif
