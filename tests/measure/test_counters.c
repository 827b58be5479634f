/* Virtual machines seldom have hardware counters, so these count page faults, which are exact. */
#include "unit.h"

#include "counters.h"

#include <linux/perf_event.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGES = 4000, PAGE_BYTES = 4096 };

static const struct counter_event events[COUNTER_COUNT] = {
    {"faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
    {"nonsense", PERF_TYPE_SOFTWARE, UINT32_MAX},
    {"time", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
};

static pthread_barrier_t step;

/* Not instrumented, since a sanitizer's own pages would fault too. */
__attribute__((no_sanitize("address", "thread"))) static void *touch_pages(void *unused)
{
    size_t bytes = (size_t)PAGES * PAGE_BYTES;
    char *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise(pages, bytes, MADV_NOHUGEPAGE);
    for (size_t i = 0; i < bytes; i += PAGE_BYTES)
        ((volatile char *)pages)[i] = 1;
    munmap(pages, bytes);
    return unused;
}

static void *touch_pages_and_stay(void *unused)
{
    pthread_barrier_wait(&step);
    touch_pages(NULL);
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return unused;
}

TEST(older_newer_and_ended_threads_all_count)
{
    struct counters counters;
    counters_open(&counters, events);
    bool forbidden = counters.file_count == 0;
    counters_close(&counters);
    if (forbidden)
        skip();

    pthread_t older, newer, ended;
    pthread_barrier_init(&step, NULL, 3);
    pthread_create(&older, NULL, touch_pages_and_stay, NULL);
    counters_open(&counters, events);
    assert_string_equal(counters.summary, "faults time");
    pthread_create(&newer, NULL, touch_pages_and_stay, NULL);
    touch_pages(NULL); /* too early to count */

    struct counter_reading totals[COUNTER_COUNT] = {0};
    counters_add(&counters, -1, totals);
    pthread_barrier_wait(&step);
    pthread_create(&ended, NULL, touch_pages, NULL);
    touch_pages(NULL);
    pthread_join(ended, NULL);
    pthread_barrier_wait(&step);
    counters_add(&counters, 1, totals);
    pthread_barrier_wait(&step);
    pthread_join(older, NULL);
    pthread_join(newer, NULL);
    counters_close(&counters);

    assert_in_range(counter_estimate(totals[0]), 4 * PAGES, 4.5 * PAGES);
    assert_true(counter_estimate(totals[1]) == 0);
    assert_true(counter_estimate(totals[2]) > 0);
}

TEST(a_count_is_scaled_to_the_time_that_it_missed)
{
    assert_true(counter_estimate((struct counter_reading){100, 80, 80}) == 100);
    assert_true(counter_estimate((struct counter_reading){100, 80, 20}) == 400);
    assert_true(counter_estimate((struct counter_reading){100, 80, 1}) == 0);
}

TEST(a_hybrid_cpu_counts_on_each_kind_of_core)
{
    char root[] = "/tmp/lode-pmus-XXXXXX", command[512];
    assert_non_null(mkdtemp(root));
    uint64_t configs[MOST_PMUS];
    const struct counter_event event = hardware_events[COUNTER_INSTRUCTIONS];
    assert_int_equal(counter_configs(root, event, configs), 1);
    assert_int_equal(configs[0], PERF_COUNT_HW_INSTRUCTIONS);
    snprintf(command, sizeof command,
             "mkdir -p %s/sys/bus/event_source/devices && cd %s/sys/bus/event_source/devices && "
             "mkdir cpu_atom cpu_core power && echo 10 >cpu_atom/type && echo 4 >cpu_core/type && "
             "echo 9 >power/type && touch cpu_atom/cpus cpu_core/cpus",
             root, root);
    assert_int_equal(system(command), 0); /* NOLINT(cert-env33-c) */
    assert_int_equal(counter_configs(root, event, configs), 2);
    assert_int_equal(configs[0], UINT64_C(10) << 32 | PERF_COUNT_HW_INSTRUCTIONS);
    assert_int_equal(configs[1], UINT64_C(4) << 32 | PERF_COUNT_HW_INSTRUCTIONS);
    assert_int_equal(counter_configs(root, events[0], configs), 1);
    snprintf(command, sizeof command, "rm -r %s", root);
    assert_int_equal(system(command), 0); /* NOLINT(cert-env33-c) */
}

TEST(absence_has_a_reason)
{
    struct counters counters;
    counters_open(&counters, (struct counter_event[]){events[1], events[1], events[1]});
    assert_true(strncmp(counters.summary, "none: ", 6) == 0 && counters.file_count == 0);
    counters_close(&counters);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(older_newer_and_ended_threads_all_count),
        cmocka_unit_test(a_count_is_scaled_to_the_time_that_it_missed),
        cmocka_unit_test(a_hybrid_cpu_counts_on_each_kind_of_core),
        cmocka_unit_test(absence_has_a_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
