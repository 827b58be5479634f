/* The score's arithmetic, on times that are made up. */
#include "frozen_plan.h"
#include "score.h"
#include "unit.h"

#include <math.h>
#include <string.h>

enum { PASSES = 8 };

/* How many times slower than the reference machine a case is in a pass. */
typedef double slowness_fn(const struct bench_case *of, size_t pass);

static struct results scored(slowness_fn *slowness, size_t missing)
{
    static struct pinning pinning = {.all = 2};
    struct plan plan = {&pinning, &(struct choices){0}, .memory = SIZE_MAX};
    assert_true(frozen_offer(&plan, SERIES_SCORE, &(struct error){""}));
    struct results results = {0};
    for (size_t i = missing; i < plan.count; i++) {
        struct sample samples[PASSES];
        for (size_t pass = 0; pass < PASSES; pass++)
            samples[pass] =
                (struct sample){1,
                                frozen_cases[frozen_index_of(&plan.cases[i])].reference_seconds *
                                    slowness(&plan.cases[i], pass),
                                0};
        results_add(&results, &plan.cases[i], (struct row){samples, .repetitions = PASSES});
    }
    pool_free(&plan.pool);
    score_compute(&results);
    return results;
}

static double steady(const struct bench_case *of, size_t pass)
{
    (void)pass;
    return of->threads == 1 ? 1 : 0.5;
}

static double slow_fishing(const struct bench_case *of, size_t pass)
{
    return steady(of, pass) * (of->workload.problem == &fishing_problem ? 32 : 1);
}

static double drifting(const struct bench_case *of, size_t pass)
{
    return steady(of, pass) * (pass < PASSES / 2 ? 1 : 1.2);
}

TEST(test_it_is_a_geometric_mean_and_more_is_faster)
{
    struct results base = scored(steady, 0), slow = scored(slow_fishing, 0);
    const struct score *one = &base.score.one_thread;
    assert_int_equal(base.score.version, SCORE_VERSION);
    assert_int_equal(base.score.doubt_count, 0);
    assert_true(one->low < one->value && one->value < one->high);
    assert_float_equal(base.score.all_threads.value / one->value, 2, 1e-5);
    assert_float_equal(one->value / slow.score.one_thread.value, 2, 1e-5);
    static const double ratios[] = {1, 32, 1, 1};
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++)
        assert_float_equal(one->parts[i].value / slow.score.one_thread.parts[i].value, ratios[i],
                           1e-5);
    assert_float_equal(one->value, 1000, 0.01);
    results_free(&base);
    results_free(&slow);
}

TEST(test_drift_widens_the_interval_and_is_said)
{
    struct results base = scored(steady, 0), drifted = scored(drifting, 0);
    double before = base.score.one_thread.value;
    assert_true(drifted.score.one_thread.low < before / 1.2 &&
                before < drifted.score.one_thread.high);
    assert_non_null(strstr(drifted.score.doubts[0], "too noisy"));
    results_free(&base);
    results_free(&drifted);
}

TEST(test_a_missing_case_leaves_no_score)
{
    struct results results = scored(steady, 1);
    assert_int_equal(results.score.version, 0);
    results_free(&results);
}

TEST(test_a_rival_on_the_core_and_a_moving_clock_are_doubts)
{
    struct results results;
    results_start(&results, "test");
    struct bench_case of = {workload_of(&gold_problem, "uniform", 8, 8), .kernel = "auto",
                            .threads = 1};
    results_add(&results, &of, (struct row){&(struct sample){1, 2, 1}, .repetitions = 1});
    results.clock_readings = (double[]){2e9, 3e9, 3e9, 4e9, 4e9};
    results.clock_reading_count = 5;
    results_finish(&results, 1);
    const char *const *last = results.score.doubts + results.score.doubt_count - 1;
    assert_non_null(strstr(last[-1], "busy with something else for 50%"));
    assert_non_null(strstr(last[0], "between 2.40 and 4.00 GHz"));
    assert_true(results.machine.clock_hertz == 3e9);
    results_free(&results);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_is_a_geometric_mean_and_more_is_faster),
        cmocka_unit_test(test_drift_widens_the_interval_and_is_said),
        cmocka_unit_test(test_a_missing_case_leaves_no_score),
        cmocka_unit_test(test_a_rival_on_the_core_and_a_moving_clock_are_doubts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
