#include "rubric.h"
#include "unit.h"

#include <string.h>

static bool parse(const char *text, const struct problem *problem, struct rubric *rubric,
                  struct error *error)
{
    *rubric = rubric_default(assignment_of(problem));
    return rubric_parse(rubric, "r.txt", text, strlen(text), error);
}

TEST(reads_every_key)
{
    struct rubric rubric;
    struct error error;
    assert_true(parse("# caf\xC3\xA9\r\nversion = 1\r\n\nproblem=gold\nsweep = down\n"
                      "sizes = 10x20, 30x40\nthreads = 1, 4 # why\nisa = generic\nseed = 7\n"
                      "timeout = 2.5\nmemory = 128\nflags = -O2 -DN=3\npoints.edges = 5\n"
                      "speed.scalar = 10 at 0.5\nspeed.avx2 = 2",
                      &gold_problem, &rubric, &error));
    assert_int_equal(rubric.workload.sweep, LODE_SWEEP_DOWN);
    assert_int_equal(rubric.size_count, 2);
    assert_int_equal(rubric.sizes[1].cols, 40);
    assert_int_equal(rubric.teams[1], 4);
    assert_int_equal(rubric.isa, ISA_generic);
    assert_int_equal(rubric.workload.seed, 7);
    assert_int_equal(rubric.memory_mib, 128);
    assert_string_equal(rubric.flags, "-O2 -DN=3");
    assert_true(rubric.timeout == 2.5);
    assert_true(rubric.group_points[0] == 0 && rubric.group_points[1] == 5);
    assert_string_equal(rubric.goals[0].rung, "scalar");
    assert_true(rubric.goals[0].ratio == 0.5 && rubric.goals[1].ratio == DEFAULT_GOAL_RATIO);
}

TEST(keeps_the_default_points_when_it_gives_none)
{
    struct rubric rubric;
    struct error error;
    assert_true(parse("version = 1\nsizes = 1000\n", &fishing_problem, &rubric, &error));
    assert_false(rubric.sets_points);
    assert_true(rubric.group_points[LARGE_GROUP] > 0);
}

TEST(reads_the_teachers_files_as_people_type_them)
{
    struct rubric rubric;
    struct error error;
    assert_true(parse("Version = 2\nSWEEP\xC2\xA0= Down\nReference = \"My caf\xC3\xA9.c\"\n"
                      "Rival.Fast = ../Fast.cpp\ncases = in\nshow-cases = Yes\n",
                      &gold_problem, &rubric, &error));
    assert_int_equal(rubric.workload.sweep, LODE_SWEEP_DOWN);
    assert_string_equal(rubric.reference, "My caf\xC3\xA9.c");
    assert_string_equal(rubric.rivals[0].name, "Fast");
    assert_string_equal(rubric.rivals[0].path, "../Fast.cpp");
    assert_true(rubric.shows_cases);
    assert_true(rubric.group_points[0] == 10 && rubric.group_points[TEACHER_GROUP] == 10);
}

TEST(names_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"", "r.txt is empty"},
        {"sweep = down", "r.txt:1: a rubric starts with"},
        {"version = 4\nnew = 1", "r.txt:1: rubric version 4 needs a newer lode"},
        {"version = 1\nsweep", "r.txt:2: expected 'key = value'"},
        {"version = 1\nswep = down", "unknown key 'swep'"},
        {"version = 1\nseed = 1\nseed = 2", "r.txt:3: seed is set twice"},
        {"version = 1\nproblem = starry", "for starry, not gold"},
        {"version = 1\npoints.star-free = 1", "star-free"},
        {"version = 1\npoints.edges = -1", "points.edges"},
        {"version = 1\nspeed.scalar = 1 at 0", "the ratio"},
        {"version = 1\nspeed. = 1", "does not name a rung"},
        {"version = 1\nthreads = 2,1", "must rise"},
        {"version = 1\nthreads = 1,2,3,4,5,6,7,8,9", "at most 8"},
        {"version = 1\nsizes = 1x1,1x1", "twice"},
        {"version = 1\nsizes = 1x1,1x2,1x3,1x4,1x5", "at most 4"},
        {"version = 1\nsizes = 100000x100000", "2^28"},
        {"version = 1\nflags = \033[2J", "ASCII"},
        {"version = 1\nflags = \xE2\x80\x93O2", "ASCII"},
        {"version = 1\nreference =", "reference needs a path"},
        {"version = 1\nrival.a,b = x.c", "a rival's name"},
        {"version = 1\nrival.submission = x.c", "a row of that name"},
        {"version = 1\nrival.a = x.c\nrival.A = y.c", "set twice"},
        {"version = 1\npoints.teacher = 5", "needs 'cases"},
        {"version = 1\nshow-cases = maybe", "no or yes"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct rubric rubric;
        struct error error;
        assert_false(parse(cases[i][0], &gold_problem, &rubric, &error));
        if (!strstr(error.text, cases[i][1]))
            fail_msg("'%s' lacks '%s'", error.text, cases[i][1]);
    }
}

TEST(a_problem_that_is_not_in_the_table_has_no_assignment)
{
    struct problem other = gold_problem;
    assert_null(assignment_of(&other));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_key),
        cmocka_unit_test(keeps_the_default_points_when_it_gives_none),
        cmocka_unit_test(reads_the_teachers_files_as_people_type_them),
        cmocka_unit_test(names_the_line_and_the_cause),
        cmocka_unit_test(a_problem_that_is_not_in_the_table_has_no_assignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
