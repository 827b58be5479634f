/* Progress rises from 0 to 1 on the calling thread, and can cancel at any report. */
#include "tasks.h"
#include "unit.h"

#include <pthread.h>

struct watcher {
    pthread_t caller;
    size_t reports;
    size_t cancel_at; /* counted from 1 */
    double last;
    bool orderly;
};

static int watch(void *context, double fraction)
{
    struct watcher *watcher = context;
    watcher->orderly &= pthread_equal(watcher->caller, pthread_self()) &&
                        fraction >= watcher->last - 1e-9 && fraction <= 1;
    watcher->last = fraction;
    return ++watcher->reports == watcher->cancel_at;
}

static struct watcher run_watched(lode_solver *solver, const struct task *task, size_t cancel_at)
{
    struct watcher watcher = {pthread_self(), 0, cancel_at, 0, true};
    bool right;
    lode_set_progress(solver, watch, &watcher);
    const lode_status status = task_run(solver, task, &right);
    /* How often the calling thread reports depends on how much of the work the others take. */
    const bool cancelled = cancel_at && watcher.reports >= cancel_at;
    assert_true(cancelled || cancel_at == 0 || (cancel_at > 1 && lode_last_threads(solver) > 1));
    assert_int_equal(status, cancelled ? LODE_CANCELLED : LODE_OK);
    assert_true(watcher.orderly);
    assert_true(cancelled ? watcher.reports == cancel_at : right);
    return watcher;
}

TEST(every_driver_reports_and_cancels)
{
    for (int threads = 1; threads <= 3; threads += 2) {
        for (const struct task *task = tasks; task->workload.problem; task++) {
            lode_solver *solver = lode_solver_new();
            lode_set_threads(solver, threads);
            solver_use_tiny_blocks(solver, true);
            const struct watcher whole = run_watched(solver, task, 0);
            if (task->workload.count == 1) {
                assert_true(whole.last > 0.5);
                run_watched(solver, task, 1);
                run_watched(solver, task, (whole.reports + 1) / 2);
                run_watched(solver, task, whole.reports);
                run_watched(solver, task, 0);
            }
            lode_solver_free(solver);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_driver_reports_and_cancels)};
    return cmocka_run_group_tests(tests, tasks_open, tasks_close);
}
