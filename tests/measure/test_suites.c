/* What the suites plan and generate on a machine of 2 sockets x 48 cores with SMT. */
#include "unit.h"

#include "fill.h"
#include "gen.h"
#include "suites.h"

#include <stdlib.h>

#define MEBI ((size_t)1 << 20)

static struct crew crew;
static const struct choices gold_scalar = {
    .one_problem = true, .kernels = {"scalar"}, .kernel_count = 1};

/* The machine that runs the test limits the thread count, so the plan's own is put back. */
static struct plan plan_suite(enum suite suite, const char *pin, size_t memory)
{
    struct error error;
    assert_true(crew_choose(&crew, pin, NULL, &error));
    crew.all = crew.plan.cores;
    crew.most = crew.plan.count;
    struct plan plan;
    plan_start(&plan, &crew, &gold_scalar, memory);
    suite_offer(&plan, suite);
    return plan;
}

static double largest_input(const struct plan *plan)
{
    double largest = 0;
    for (size_t i = 0; i < plan->count; i++) {
        double bytes = workload_bytes(&plan->entries[i].of.workload);
        largest = bytes > largest ? bytes : largest;
    }
    return largest;
}

static void assert_steps(const char *pin, const int *steps)
{
    struct plan plan = plan_suite(SUITE_SCALING, pin, SIZE_MAX);
    for (size_t i = 0; i < plan.count; i++) {
        const struct bench_case *of = &plan.entries[i].of;
        if (of->series & SERIES_WEAK) {
            assert_int_equal(of->threads, *steps);
            assert_int_equal(of->workload.cols, 16384 * *steps++);
        }
    }
    assert_int_equal(*steps, 0);
    plan_free(&plan);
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
    plan_free(&plan);
    plan = plan_suite(SUITE_QUICK, "cores", SIZE_MAX);
    assert_true(largest_input(&plan) >= 2.0 * caches);
    plan_free(&plan);
}

TEST(what_does_not_fit_is_left_out_and_named)
{
    struct plan plan = plan_suite(SUITE_CACHE, "cores", 1500 * MEBI);
    assert_true(largest_input(&plan) == 1024.0 * MEBI);
    assert_int_equal(json_array_size(plan.left_out), 2);
    assert_string_equal(
        json_string_value(json_object_get(json_array_get(plan.left_out, 0), "name")),
        "gold/down/max/u8/uniform/32768x65536");
    plan_free(&plan);
}

TEST(every_split_of_the_first_touch_makes_the_generators_cells)
{
    const struct workload workloads[] = {
        {LODE_GOLD, LODE_SWEEP_DOWN, LODE_MAX, LODE_I16, "uniform", 5, 9001, 1},
        {LODE_GOLD, LODE_SWEEP_RIGHT, LODE_MAX, LODE_U8, "rodinia", 2, 100, 1},
        {LODE_STARRY, LODE_SWEEP_RIGHT, LODE_MAX, LODE_U8, "uniform", 9, 9, 7},
        {LODE_FISHING, LODE_SWEEP_RIGHT, LODE_MAX, LODE_I32, "uniform", 1000, 1, 1},
    };
    assert_true(machine_is_numa());
    for (const struct workload *w = workloads; w < workloads + 4; w++) {
        struct gen_spec spec = {w->problem, w->pattern, w->type,
                                w->rows,    w->cols,    GEN_DEFAULT_SEED};
        struct input expected, found;
        struct error error;
        assert_true(gen_input(&spec, w->count, &expected, &error));
        assert_true(
            input_allocate(&found, w->problem, w->type, w->rows, w->cols, w->count, &error));
        workload_fill(w, &found, 3);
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
