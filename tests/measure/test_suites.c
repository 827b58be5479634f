/* What the suites plan and generate on a machine of 2 sockets x 48 cores with SMT. */
#include "unit.h"

#include "fill.h"
#include "generated.h"
#include "suites.h"

#include <stdlib.h>

#define MEBI ((size_t)1 << 20)

static struct pinning pinning;
static const struct choices gold_scalar = {
    .problem = &gold_problem, .kernels = {"scalar"}, .kernel_count = 1};

/* The machine that runs the test limits the thread count, so the plan's own is put back. */
static struct plan plan_suite(enum suite suite, const char *pin, size_t memory)
{
    struct error error;
    assert_true(pinning_choose(&pinning, pin, NULL, &error));
    pinning.all = pinning.plan.cores;
    pinning.most = pinning.plan.count;
    struct plan plan = {&pinning, &gold_scalar, .memory = memory};
    suite_offer(&plan, suite);
    return plan;
}

static double largest_input(const struct plan *plan)
{
    double largest = 0;
    for (size_t i = 0; i < plan->count; i++) {
        double bytes = workload_bytes(&plan->cases[i].workload);
        largest = bytes > largest ? bytes : largest;
    }
    return largest;
}

static void assert_steps(const char *pin, const int *steps)
{
    struct plan plan = plan_suite(SUITE_SCALING, pin, SIZE_MAX);
    for (size_t i = 0; i < plan.count; i++) {
        const struct bench_case *of = &plan.cases[i];
        if (of->series & SERIES_WEAK) {
            assert_int_equal(of->threads, *steps);
            assert_int_equal(of->workload.cols, 16384 * *steps++);
        }
    }
    assert_int_equal(*steps, 0);
    pool_free(&plan.pool);
}

TEST(scaling_doubles_and_stops_at_socket_boundaries)
{
    assert_steps("cores", (int[]){1, 2, 4, 8, 16, 32, 48, 64, 96, 128, 192, 0});
    assert_steps("spread", (int[]){1, 2, 4, 8, 16, 32, 64, 96, 128, 192, 0});
}

TEST(inputs_outgrow_the_sum_of_the_last_caches)
{
    size_t caches = 12 * 32 * MEBI;
    struct plan plan = plan_suite(SUITE_CACHE, "cores", SIZE_MAX);
    assert_in_range((size_t)largest_input(&plan), 4 * caches, 8 * caches - 1);
    pool_free(&plan.pool);
    plan = plan_suite(SUITE_QUICK, "cores", SIZE_MAX);
    assert_true(largest_input(&plan) >= 2.0 * caches);
    pool_free(&plan.pool);
}

TEST(what_does_not_fit_is_left_out_and_named)
{
    struct plan plan = plan_suite(SUITE_CACHE, "cores", 1500 * MEBI);
    assert_true(largest_input(&plan) == 1024.0 * MEBI);
    assert_int_equal(plan.left_out_count, 2);
    assert_string_equal(plan.left_out[0].name, "gold/down/max/u8/uniform/32768x65536");
    pool_free(&plan.pool);
}

TEST(every_split_of_the_first_touch_makes_the_generators_cells)
{
    const struct workload workloads[] = {
        {&gold_problem, "uniform", LODE_I16, 5, 9001, 1, .sweep = LODE_SWEEP_DOWN},
        {&gold_problem, "rodinia", LODE_U8, 2, 100, 1, .sweep = LODE_SWEEP_RIGHT},
        {&starry_problem, "uniform", LODE_U8, 9, 9, 7, .sweep = LODE_SWEEP_RIGHT},
        {&fishing_problem, "uniform", LODE_I32, 1000, 1, 1, .sweep = LODE_SWEEP_RIGHT},
    };
    assert_true(machine_is_numa());
    for (const struct workload *w = workloads; w < workloads + 4; w++) {
        struct input expected, found;
        struct error error;
        assert_true(workload_generate(w, &expected, &error));
        assert_true(
            input_allocate(&found, w->problem, w->type, w->rows, w->cols, w->count, &error));
        fill_input(w, &found, 3);
        assert_memory_equal(found.mapping, expected.mapping, expected.mapping_bytes);
        input_free(&expected);
        input_free(&found);
    }
}

int main(void)
{
    setenv("HWLOC_SYNTHETIC", "pack:2 numa:1 l3:6(size=32MiB) core:8 pu:2", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scaling_doubles_and_stops_at_socket_boundaries),
        cmocka_unit_test(inputs_outgrow_the_sum_of_the_last_caches),
        cmocka_unit_test(what_does_not_fit_is_left_out_and_named),
        cmocka_unit_test(every_split_of_the_first_touch_makes_the_generators_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
