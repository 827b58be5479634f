/* How a team shares its rounds, and when a solve gets one. No test here depends on a time. */
#include "affinity.h"
#include "team.h"
#include "unit.h"
#include "waiting.h"

#include <string.h>

enum { UNITS = 96, MEMBERS = 3 };

/* LLVM 14's OpenMP runtime leaks blocks of its own under these teams. Other leaks still fail. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libomp.so\n";
}

struct tally {
    _Atomic int visits[UNITS];
    struct signal done;
};

/* Whoever takes unit 0 holds on to it until all the others are done. */
static void stall_on_first(void *context, size_t first, size_t end, size_t member)
{
    struct tally *tally = context;
    if (first == 0)
        signal_await(&tally->done, UNITS - end);
    (void)member;
    for (; first < end; first++) {
        tally->visits[first]++;
        signal_raise(&tally->done);
    }
}

static lode_status lead_one_round(void *tally, struct team *team)
{
    team_share(team, UNITS, 1, stall_on_first, tally);
    return LODE_OK;
}

TEST(the_others_take_the_work_of_a_stalled_member)
{
    lode_solver *solver = lode_solver_new();
    lode_set_threads(solver, MEMBERS);
    static struct tally tally;
    signal_open(&tally.done, true);
    assert_int_equal(team_run(solver, (struct demand){MEMBERS, 1}, lead_one_round, &tally),
                     LODE_OK);
    for (size_t unit = 0; unit < UNITS; unit++)
        assert_int_equal(tally.visits[unit], 1);
    signal_close(&tally.done);
    lode_solver_free(solver);
}

struct rounds {
    size_t grain;
    _Atomic size_t units;
    _Atomic bool too_long;
};

static void count_units(void *context, size_t first, size_t end, size_t member)
{
    struct rounds *rounds = context;
    (void)member;
    rounds->units += end - first;
    if (end - first > rounds->grain)
        rounds->too_long = true;
}

static lode_status lead_many_rounds(void *context, struct team *team)
{
    struct rounds *rounds = context;
    for (size_t round = 0; round < 3000; round++) {
        rounds->grain = round % 2 ? 1 : UNITS;
        rounds->units = 0;
        team_share(team, round % 7 ? UNITS : 2, rounds->grain, count_units, rounds);
        if (rounds->units != (round % 7 ? UNITS : 2) || rounds->too_long)
            return LODE_ERROR_ARGUMENT;
    }
    return LODE_OK;
}

TEST(each_round_is_done_whole_and_within_its_grain)
{
    lode_solver *solver = lode_solver_new();
    lode_set_threads(solver, MEMBERS);
    assert_int_equal(
        team_run(solver, (struct demand){MEMBERS, 1}, lead_many_rounds, &(struct rounds){0}),
        LODE_OK);
    lode_solver_free(solver);
}

TEST(the_budget_grows_alone_and_shrinks_faster)
{
    lode_solver *solver = lode_solver_new();
    const struct demand brief = {2, 2e-3}, long_one = {2, 10};
    const int both = unpinned_threads() > 1 ? 2 : 1;
    assert_int_equal(threads_to_start(solver, brief), 1);
    assert_int_equal(threads_to_start(solver, long_one), both);
    threads_note(solver, brief, 1, 10e-3);
    assert_int_equal(threads_to_start(solver, brief), both);
    threads_add_to_budget(solver, -3e-3);
    assert_false(threads_within_budget(solver, brief));
    assert_int_equal(threads_to_start(solver, brief), 1);
    assert_int_equal(threads_to_start(solver, long_one), both);
    lode_set_threads(solver, 2);
    assert_int_equal(threads_to_start(solver, brief), 2);
    lode_solver_free(solver);
}

TEST(close_calls_keep_to_the_faster_way)
{
    if (unpinned_threads() < 2)
        skip();
    for (int faster = 1; faster <= 2; faster++) {
        lode_solver *solver = lode_solver_new();
        const struct demand close = {2, 1e-4};
        int chosen = 0;
        threads_add_to_budget(solver, 1);
        for (int solve = 0; solve < 100; solve++) {
            const int threads = threads_to_start(solver, close);
            threads_note(solver, close, threads, threads == faster ? 1e-4 : 2e-4);
            chosen += threads == faster;
        }
        assert_true(chosen >= 95);
        lode_solver_free(solver);
    }
}

TEST(no_team_is_started_on_the_callers_own_cpu)
{
    lode_solver *solver = lode_solver_new();
    assert_int_equal(threads_to_start(solver, (struct demand){2, 10}), 1);
    lode_solver_free(solver);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest beside[] = {
        cmocka_unit_test(no_team_is_started_on_the_callers_own_cpu)};
    if (argc > 1 && strcmp(argv[1], "beside") == 0)
        return cmocka_run_group_tests(beside, NULL, NULL);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_others_take_the_work_of_a_stalled_member),
        cmocka_unit_test(each_round_is_done_whole_and_within_its_grain),
        cmocka_unit_test(the_budget_grows_alone_and_shrinks_faster),
        cmocka_unit_test(close_calls_keep_to_the_faster_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
