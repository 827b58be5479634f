/* Teams of every size and origin. CI also runs this under ThreadSanitizer. */
#include "tasks.h"
#include "unit.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* LLVM 14's OpenMP runtime leaks blocks of its own under these teams. Other leaks still fail. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libomp.so\n";
}

static lode_solver *tiny_solver(int threads)
{
    lode_solver *solver = lode_solver_new();
    lode_set_threads(solver, threads);
    solver_use_tiny_blocks(solver, true);
    return solver;
}

/* The largest team that any task used, or 0 if one went wrong. It asserts nothing, for threads. */
static int run_all(lode_solver *solver)
{
    int largest = 0;
    for (const struct task *task = tasks; task->workload.problem; task++) {
        bool right;
        if (task_run(solver, task, &right) != LODE_OK || !right)
            return 0;
        largest = lode_last_threads(solver) > largest ? lode_last_threads(solver) : largest;
    }
    return largest;
}

TEST(more_threads_than_cores)
{
    for (int threads = 2; threads <= 11; threads += 3) {
        lode_solver *solver = tiny_solver(threads);
        assert_int_equal(run_all(solver), threads);
        lode_solver_free(solver);
    }
}

TEST(a_few_fish_take_one_thread_however_many_are_asked_for)
{
    static const uint8_t zeros[4096];
    lode_solver *solver = lode_solver_new();
    lode_set_threads(solver, 2);
    for (size_t count = sizeof zeros - 1; count <= sizeof zeros; count++) {
        const lode_fish fish = {.colours = zeros, .values = zeros, .type = LODE_U8, .count = count};
        int64_t score;
        assert_int_equal(lode_fishing(solver, &fish, &score), LODE_OK);
        assert_int_equal(lode_last_threads(solver), count < sizeof zeros ? 1 : 2);
    }
    lode_solver_free(solver);
}

TEST(one_thread_granted_inside_the_callers_region)
{
    int largest[2] = {0};
    omp_set_max_active_levels(1);
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < 2; i++) {
        lode_solver *solver = tiny_solver(4);
        largest[i] = run_all(solver);
        lode_solver_free(solver);
    }
    assert_int_equal(largest[0], 1);
    assert_int_equal(largest[1], 1);
}

/* The limit comes from the environment: `omp teams` crashes LLVM 14's runtime under TSan. */
TEST(some_threads_granted_under_a_limit)
{
    lode_solver *solver = tiny_solver(5);
    assert_int_equal(run_all(solver), 2);
    lode_solver_free(solver);
}

static void *call_library(void *largest)
{
    lode_solver *solver = tiny_solver(2);
    *(int *)largest = run_all(solver);
    lode_solver_free(solver);
    return NULL;
}

TEST(concurrent_callers_share_the_inputs)
{
    enum { CALLERS = 3 };
    pthread_t callers[CALLERS];
    int largest[CALLERS];
    for (int i = 0; i < CALLERS; i++)
        assert_int_equal(pthread_create(&callers[i], NULL, call_library, &largest[i]), 0);
    for (int i = 0; i < CALLERS; i++) {
        pthread_join(callers[i], NULL);
        assert_int_equal(largest[i], 2);
    }
}

static int count_allowed_cpus(void *count, double fraction)
{
    cpu_set_t allowed;
    (void)fraction;
    sched_getaffinity(0, sizeof allowed, &allowed);
    *(int *)count = CPU_COUNT(&allowed);
    return 0;
}

static int threads_with_affinity(const cpu_set_t *wanted)
{
    int count = 0;
#pragma omp parallel num_threads(3) reduction(+ : count)
    {
        cpu_set_t allowed;
        sched_getaffinity(0, sizeof allowed, &allowed);
        count += CPU_EQUAL(&allowed, wanted);
    }
    return count;
}

TEST(pinning_is_undone_for_the_whole_team)
{
    cpu_set_t before;
    sched_getaffinity(0, sizeof before, &before);
    const int unbound = threads_with_affinity(&before), cpu = sched_getcpu();
    int during = 0;
    bool right;
    lode_solver *solver = tiny_solver(3);
    lode_set_progress(solver, count_allowed_cpus, &during);

    assert_int_equal(lode_set_cpus(solver, &cpu, 1), LODE_OK);
    assert_int_equal(task_run(solver, tasks, &right), LODE_OK);
    assert_true(right);
    assert_int_equal(during, 1);
    assert_int_equal(threads_with_affinity(&before), unbound);

    assert_int_equal(lode_set_cpus(solver, (const int[]){cpu, 100000}, 2), LODE_OK);
    assert_int_equal(task_run(solver, tasks, &right), LODE_ERROR_AFFINITY);
    assert_int_equal(threads_with_affinity(&before), unbound);
    lode_solver_free(solver);
}

/* A thread of its own has no budget from the other tests. */
static void *solve_cold(void *threads)
{
    enum { SIDE = 4096 };
    uint8_t *cells = calloc(SIDE, SIDE);
    lode_solver *solver = lode_solver_new();
    int64_t score;
    if (lode_gold(solver, &(lode_grid){cells, LODE_U8, SIDE, SIDE, SIDE}, &score) == LODE_OK)
        *(int *)threads = lode_last_threads(solver);
    lode_solver_free(solver);
    free(cells);
    return NULL;
}

TEST(a_short_cold_solve_takes_one_thread_by_default)
{
    pthread_t caller;
    int threads = 0;
    assert_int_equal(pthread_create(&caller, NULL, solve_cold, &threads), 0);
    pthread_join(caller, NULL);
    assert_int_equal(threads, 1);
}

TEST(a_child_forked_after_a_team_solves_alone)
{
    lode_solver *solver = tiny_solver(3);
    assert_int_equal(run_all(solver), 3);
    const pid_t child = fork();
    if (child == 0) {
        alarm(100);
        _exit(run_all(solver));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status) && WEXITSTATUS(status) == 1);
    assert_int_equal(run_all(solver), 3);
    lode_solver_free(solver);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest limited[] = {cmocka_unit_test(some_threads_granted_under_a_limit)};
    if (argc > 1 && strcmp(argv[1], "limited") == 0)
        return cmocka_run_group_tests(limited, tasks_open, tasks_close);

    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_threads_than_cores),
        cmocka_unit_test(a_few_fish_take_one_thread_however_many_are_asked_for),
        cmocka_unit_test(one_thread_granted_inside_the_callers_region),
        cmocka_unit_test(concurrent_callers_share_the_inputs),
        cmocka_unit_test(pinning_is_undone_for_the_whole_team),
        cmocka_unit_test(a_child_forked_after_a_team_solves_alone),
        cmocka_unit_test(a_short_cold_solve_takes_one_thread_by_default),
    };
    return cmocka_run_group_tests(tests, tasks_open, tasks_close);
}
