#include "grade.h"
#include "unit.h"

#include <math.h>
#include <string.h>

TEST(points_fall_from_the_goal_to_half_of_it)
{
    struct speed_goal goal = {.ratio = 0.8};
    assert_float_equal(goal_share(&goal, 5), 1, 0);
    assert_float_equal(goal_share(&goal, 0.8), 1, 0);
    assert_float_equal(goal_share(&goal, 0.6), 0.5, 1e-6);
    assert_float_equal(goal_share(&goal, 0.4), 0, 0);
    assert_float_equal(goal_share(&goal, 0), 0, 0);
}

TEST(a_ratio_takes_the_most_threads_and_every_size)
{
    static struct settings settings;
    static struct grade grade = {&settings, .timed = true, .groups = {{.inputs = 1}}};
    static const char text[] = "version = 1\nsizes = 9x9, 99x99\nthreads = 1,2\n"
                               "points.random = 3\npoints.edges = 4\nspeed.scalar = 10 at 4\n";
    struct error error;
    settings.rubric = rubric_default(assignment_of(&gold_problem));
    assert_true(rubric_parse(&settings.rubric, "", text, strlen(text), &error));
    settings.ladder.rungs[0].name = "scalar";
    static const struct ladder_rung scalar;
    static const double seconds[2][4] = {{50, 9, 70, 1}, {50, 2, 70, 2}};
    static struct timed_row rows[2][4];
    for (int size = 0; size < 2; size++) {
        grade.timings[size] = (struct timing){rows[size], .count = 4};
        for (int i = 0; i < 4; i++)
            rows[size][i] = (struct timed_row){
                .of = {.kernel = i < 2 ? "scalar" : "submission", .threads = 1 + i % 2},
                .rung = i < 2 ? &scalar : NULL,
                .seconds = seconds[size][i],
            };
    }

    /* The submission is 70 and 35 times as fast on two threads, which only threads can be. */
    settings.rubric.scaling =
        (struct speed_goal){.points = 5, .ratio = 2 * sqrt(70 * 35) - LEAST_SCALING};
    assert_float_equal(marks_of(&grade).parts[OWN_GROUP_COUNT + 1].points, 0, 0);
    grade.has_threads = true;
    assert_float_equal(marks_of(&grade).parts[OWN_GROUP_COUNT + 1].points, 2.5, 1e-6);
    settings.rubric.scaling.points = 0;

    struct marks marks = marks_of(&grade);
    assert_float_equal(marks.parts[OWN_GROUP_COUNT].ratio, 3, 1e-6); /* the root of 9 x 1 */
    assert_float_equal(marks.points, 3 + 5, 1e-6);                   /* `edges` was not reached */
    assert_float_equal(marks.most, 17, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_fall_from_the_goal_to_half_of_it),
        cmocka_unit_test(a_ratio_takes_the_most_threads_and_every_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
