/* Pinning and the thread limit, checked against the kernel's own account of the affinity. */
#include "unit.h"

#include "affinity.h"
#include "placement.h"

#include <omp.h>
#include <sched.h>

static cpu_set_t current_mask(void)
{
    cpu_set_t mask;
    assert_int_equal(sched_getaffinity(0, sizeof mask, &mask), 0);
    return mask;
}

TEST(pinning_narrows_the_mask_and_restoring_brings_it_back)
{
    struct placement plan;
    assert_true(placement_plan(PIN_CORES, CORES_ALL, &plan));
    int cpu = plan.cpus[plan.count - 1];
    cpu_set_t before = current_mask();
    /* Asked before pinning too, as LLVM's OpenMP keeps for ever the mask that it first sees. */
    assert_in_range(usable_threads(), 1, CPU_COUNT(&before));

    struct saved_affinity saved;
    assert_true(affinity_pin(cpu, &saved));
    cpu_set_t during = current_mask();
    assert_int_equal(CPU_COUNT(&during), 1);
    assert_int_equal(sched_getcpu(), cpu);
    if (!openmp_binds())
        assert_int_equal(usable_threads(), 1);

    affinity_restore(&saved);
    cpu_set_t after = current_mask();
    assert_true(CPU_EQUAL(&before, &after));
}

TEST(a_cpu_that_does_not_exist_is_refused)
{
    struct saved_affinity saved;
    assert_false(affinity_pin(-1, &saved));
    assert_false(affinity_pin(1 << 20, &saved));
    assert_null(saved.cpus);
}

TEST(the_openmp_setting_lowers_the_limit_but_never_raises_it)
{
    omp_set_num_threads(1);
    assert_int_equal(usable_threads(), 1);
    omp_set_num_threads(100000);
    assert_in_range(usable_threads(), 1, omp_get_num_procs());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pinning_narrows_the_mask_and_restoring_brings_it_back),
        cmocka_unit_test(a_cpu_that_does_not_exist_is_refused),
        cmocka_unit_test(the_openmp_setting_lowers_the_limit_but_never_raises_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
