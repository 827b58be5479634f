/* Plans on synthetic machines, whose CPUs hwloc numbers in order: siblings are 2n and 2n + 1. */
#include "unit.h"

#include "placement.h"
#include "topology.h"

#include <hwloc.h>

static const char server[] = "pack:2 numa:1 l3:8(size=32MiB) l2:8(size=1MiB) core:1 pu:2";
static const char laptop[] = "pack:1 core:8 pu:1";

static struct placement plan;

#define ASSERT_STARTS(...)                                                                         \
    assert_memory_equal(plan.cpus, ((int[]){__VA_ARGS__}), sizeof((int[]){__VA_ARGS__}))

static hwloc_topology_t synthetic(const char *description)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_synthetic(topology, description), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    return topology;
}

static bool make_plan(hwloc_topology_t topology, const char *allowed, enum pin_policy policy,
                      enum core_kind kind)
{
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(cpus, allowed);
    bool planned = placement_plan_on(topology, cpus, policy, kind, &plan);
    hwloc_bitmap_free(cpus);
    return planned;
}

static void add_kind(hwloc_topology_t topology, const char *members, int rank, const char *name,
                     const char *value)
{
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(cpus, members);
    struct hwloc_info_s fact = {(char *)name, (char *)value};
    assert_int_equal(hwloc_cpukinds_register(topology, cpus, rank, 1, &fact, 0), 0);
    hwloc_bitmap_free(cpus);
}

TEST(every_policy_lists_each_cpu_once)
{
    hwloc_topology_t topology = synthetic(server);
    for (enum pin_policy policy = PIN_CORES; policy <= PIN_SPREAD; policy++) {
        assert_true(make_plan(topology, "0-999", policy, CORES_PERFORMANCE));
        assert_int_equal(plan.count, 256);
        assert_int_equal(plan.cores, 128);
        int seen[256] = {0};
        for (int i = 0; i < plan.count; i++)
            assert_int_equal(seen[plan.cpus[i]]++, 0);
    }
    hwloc_topology_destroy(topology);
}

TEST(policies_order_sockets_caches_and_siblings)
{
    hwloc_topology_t topology = synthetic(server);
    make_plan(topology, "0-255", PIN_COMPACT, CORES_ALL);
    ASSERT_STARTS(0, 1, 2, 3);
    make_plan(topology, "0-255", PIN_CORES, CORES_ALL);
    for (int i = 0; i < 256; i++)
        assert_int_equal(plan.cpus[i], i % 128 * 2 + i / 128);
    assert_int_equal(topology_cache_total(topology, 3, plan.cpus, 9), 64 << 20);

    make_plan(topology, "0-255", PIN_SPREAD, CORES_ALL);
    ASSERT_STARTS(0, 128, 16, 144, 32, 160);
    for (int i = 0; i < 256; i++)
        assert_int_equal(plan.cpus[i] % 2, i / 128);
    assert_int_equal(topology_cache_total(topology, 3, plan.cpus, 9), 9 * (32 << 20));
    hwloc_topology_destroy(topology);
}

TEST(plans_stay_within_a_ragged_mask)
{
    hwloc_topology_t topology = synthetic(server);
    make_plan(topology, "1,2,3,4,200", PIN_CORES, CORES_ALL);
    ASSERT_STARTS(1, 2, 4, 200, 3);
    assert_int_equal(plan.cores, 4);
    make_plan(topology, "1,2,3,4,200", PIN_SPREAD, CORES_ALL);
    ASSERT_STARTS(1, 200, 2, 4, 3);
    assert_false(make_plan(topology, "300", PIN_CORES, CORES_ALL));
    hwloc_topology_destroy(topology);
}

TEST(hybrid_cores_are_told_apart)
{
    hwloc_topology_t topology = synthetic(laptop);
    add_kind(topology, "2-7", 0, "CoreType", "IntelAtom");
    add_kind(topology, "0-1", 1, "CoreType", "IntelCore");
    make_plan(topology, "0-7", PIN_CORES, CORES_PERFORMANCE);
    assert_int_equal(plan.count, 2);
    make_plan(topology, "0-7", PIN_CORES, CORES_EFFICIENCY);
    ASSERT_STARTS(2, 3, 4, 5, 6, 7);
    make_plan(topology, "0-7", PIN_CORES, CORES_ALL);
    assert_int_equal(plan.count, 8);
    assert_true(make_plan(topology, "4-5", PIN_CORES, CORES_PERFORMANCE));
    hwloc_topology_destroy(topology);
}

TEST(only_a_much_lower_clock_makes_an_efficiency_core)
{
    hwloc_topology_t topology = synthetic(laptop);
    assert_false(make_plan(topology, "0-7", PIN_CORES, CORES_EFFICIENCY));
    add_kind(topology, "6-7", 0, "FrequencyMaxMHz", "3300");
    add_kind(topology, "2-5", 1, "FrequencyMaxMHz", "4800");
    add_kind(topology, "0-1", 2, "FrequencyMaxMHz", "5000");
    make_plan(topology, "0-7", PIN_CORES, CORES_PERFORMANCE);
    assert_int_equal(plan.count, 6);
    hwloc_topology_destroy(topology);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_policy_lists_each_cpu_once),
        cmocka_unit_test(policies_order_sockets_caches_and_siblings),
        cmocka_unit_test(plans_stay_within_a_ragged_mask),
        cmocka_unit_test(hybrid_cores_are_told_apart),
        cmocka_unit_test(only_a_much_lower_clock_makes_an_efficiency_core),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
