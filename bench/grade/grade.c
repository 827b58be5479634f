#include "grade.h"

#include <math.h>
#include <strings.h>

void grade_free(struct grade *grade)
{
    code_free(&grade->source);
    pool_free(&grade->pool);
}

const struct failure *grade_failure(const struct grade *grade)
{
    const struct failure *failure = &grade->build;
    for (int i = 0; i < GROUP_COUNT && !failure->fault; i++)
        failure = &grade->groups[i].failure;
    return failure;
}

enum fault_kind grade_fault(const struct grade *grade)
{
    return grade_failure(grade)->fault;
}

/* A slope, where a step would let a hair of noise decide all of the points. */
double goal_share(const struct speed_goal *goal, double ratio)
{
    return fmin(1, fmax(0, 2 * ratio / goal->ratio - 1));
}

/* Each side's row on the most threads, as a geometric mean over the sizes. */
static double speed_ratio(const struct grade *grade, const char *rung)
{
    if (!grade->timed)
        return 0;
    int sizes = grade->settings->rubric.size_count;
    double product = 1;
    for (const struct timing *timing = grade->timings; timing < grade->timings + sizes; timing++) {
        double rung_seconds = 0;
        for (const struct timed_row *row = timing->rows; row->rung; row++) {
            if (strcasecmp(row->of.kernel, rung) == 0)
                rung_seconds = row->seconds;
        }
        product *= rung_seconds / timing->rows[timing->count - 1].seconds;
    }
    return pow(product, 1.0 / sizes);
}

static struct mark *add_mark(struct marks *marks, double most, double share)
{
    struct mark *mark = &marks->parts[marks->count++];
    mark->most = most;
    mark->passed = share == 1;
    /* Rounded here, so that the parts which a student sees add up to the total. */
    mark->points = mark->passed ? most : fmin(most, round(10 * most * share) / 10);
    marks->points += mark->points;
    marks->most += most;
    return mark;
}

/* The speed on the most threads over that on one, as a geometric mean over the sizes. */
static double scaling_of(const struct grade *grade)
{
    const int sizes = grade->settings->rubric.size_count;
    double product = grade->timed;
    for (int i = 0; i < sizes && grade->timed && grade->has_threads; i++)
        product *= lone_row(&grade->timings[i])->seconds / own_row(&grade->timings[i])->seconds;
    return pow(product, 1.0 / sizes);
}

static void add_scaling(struct marks *marks, const struct grade *grade)
{
    const struct rubric *rubric = &grade->settings->rubric;
    const double ratio = scaling_of(grade);
    const double share = (ratio - LEAST_SCALING) / (rubric->scaling.ratio - LEAST_SCALING);
    struct mark *mark = add_mark(marks, rubric->scaling.points, fmin(1, fmax(0, share)));
    mark->ratio = ratio;
    APPEND_TEXT(mark->name, "scaling");
    if (!grade->timed)
        APPEND_TEXT(mark->outcome, "not timed, as it is not yet correct");
    else if (!grade->has_threads)
        APPEND_TEXT(mark->outcome, "it starts no threads");
    else
        APPEND_TEXT(mark->outcome,
                    "%.3gx as fast on %d threads as on one; points run from %gx to %gx", ratio,
                    rubric_most_threads(rubric), LEAST_SCALING, rubric->scaling.ratio);
}

struct marks marks_of(const struct grade *grade)
{
    const struct rubric *rubric = &grade->settings->rubric;
    struct marks marks = {.speedup = speed_ratio(grade, grade->settings->ladder.rungs[0].name)};
    for (int i = 0; i < rubric_group_count(rubric); i++) {
        const struct input_group *group = assignment_group(rubric->assignment, i);
        int inputs = grade->groups[i].inputs;
        enum fault_kind fault = grade->groups[i].failure.fault;
        struct mark *mark = add_mark(&marks, rubric->group_points[i], inputs > 0 && !fault);
        APPEND_TEXT(mark->name, "%s", group->name);
        if (mark->passed)
            APPEND_TEXT(mark->outcome, "passed %d input%s", inputs, inputs == 1 ? "" : "s");
        else
            APPEND_TEXT(mark->outcome, "%s", inputs ? fault_name(fault) : "not run");
        APPEND_TEXT(mark->outcome, " (%s)", group->summary);
    }
    for (int i = 0; i < rubric->goal_count && !grade->settings->check_only; i++) {
        const struct speed_goal *goal = &rubric->goals[i];
        double ratio = speed_ratio(grade, goal->rung);
        struct mark *mark = add_mark(&marks, goal->points, goal_share(goal, ratio));
        mark->ratio = ratio;
        APPEND_TEXT(mark->name, "speed.%s", goal->rung);
        if (grade->timed)
            APPEND_TEXT(mark->outcome, "%.3gx its speed; points run from %gx to %gx", ratio,
                        goal->ratio / 2, goal->ratio);
        else
            APPEND_TEXT(mark->outcome, "not timed, as it is not yet correct");
    }
    if (rubric->scaling.points > 0 && !grade->settings->check_only)
        add_scaling(&marks, grade);
    return marks;
}
