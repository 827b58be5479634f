/* The points that a grade earns under its rubric. */
#ifndef GRADE_MARKS_H
#define GRADE_MARKS_H

#include "grader.h"

struct mark {
    char name[48]; /* a group's, or "speed.RUNG" */
    double points;
    double most;
    bool passed;  /* in full, even if it is worth nothing */
    double ratio; /* for a speed goal: the submission's speed over the rung's, or 0 if not timed */
};

/* The groups in order, then the speed goals unless the grader only checks. */
struct marks {
    struct mark parts[GROUP_COUNT + RUBRIC_MAX_GOALS];
    int count;
    double points;
    double most;
    double speedup; /* over the first rung, or 0 */
};

struct marks marks_of(const struct grader *grader, const struct grade *grade);

/* The share of a goal's points, from 0 to 1, that a speed ratio earns. */
double goal_share(const struct speed_goal *goal, double ratio);

#endif
