#include "marks.h"

#include <math.h>
#include <string.h>

/* A slope, where a step would let a hair of noise decide all of the points. */
double goal_share(const struct speed_goal *goal, double ratio)
{
    return fmin(1, fmax(0, 2 * ratio / goal->ratio - 1));
}

/* Each side's lane on the most threads, as a geometric mean over the sizes. */
static double speed_ratio(const struct grader *grader, const struct grade *grade, const char *rung)
{
    if (!grade->timed)
        return 0;
    double product = 1;
    for (int size = 0; size < grader->rubric.size_count; size++) {
        const struct heat *heat = &grade->heats[size];
        double rung_seconds = 0;
        for (const struct lane *lane = heat->lanes; lane->rung; lane++) {
            if (strcmp(lane->rung->name, rung) == 0)
                rung_seconds = lane->seconds;
        }
        product *= rung_seconds / heat->lanes[heat->lane_count - 1].seconds;
    }
    return pow(product, 1.0 / grader->rubric.size_count);
}

static struct mark *add_mark(struct marks *marks, const char *prefix, const char *name, double most,
                             double share)
{
    struct mark *mark = &marks->parts[marks->count++];
    snprintf(mark->name, sizeof mark->name, "%s%s", prefix, name);
    mark->most = most;
    mark->passed = share == 1;
    /* Rounded here, so that the parts which a student sees add up to the total. */
    mark->points = mark->passed ? most : fmin(most, round(10 * most * share) / 10);
    marks->points += mark->points;
    marks->most += most;
    return mark;
}

struct marks marks_of(const struct grader *grader, const struct grade *grade)
{
    const struct rubric *rubric = &grader->rubric;
    struct marks marks = {.speedup = speed_ratio(grader, grade, grader->ladder.rungs[0].name)};
    for (int i = 0; i < GROUP_COUNT; i++) {
        const struct group_result *result = &grade->groups[i];
        add_mark(&marks, "", groups_of(rubric->problem)[i].name, rubric->group_points[i],
                 result->inputs > 0 && !result->failure.fault);
    }
    for (int i = 0; i < rubric->goal_count && !grader->check_only; i++) {
        const struct speed_goal *goal = &rubric->goals[i];
        double ratio = speed_ratio(grader, grade, goal->rung);
        add_mark(&marks, "speed.", goal->rung, goal->points, goal_share(goal, ratio))->ratio =
            ratio;
    }
    return marks;
}
