/* The copies of a rate run, planned on synthetic machines of 2 to 384 hardware threads. */
#include "copies.h"
#include "unit.h"

#include <hwloc.h>
#include <stdlib.h>

#define MIB ((size_t)1 << 20)

static struct placement placement;

static hwloc_topology_t load(const char *description)
{
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_synthetic(topology, description), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    return topology;
}

/* For free(). A count of 0 takes every hardware thread. */
static struct copy *plan(hwloc_topology_t topology, size_t count)
{
    assert_true(placement_plan_on(topology, hwloc_topology_get_topology_cpuset(topology), PIN_CORES,
                                  CORES_ALL, &placement));
    count = count ? count : (size_t)placement.count;
    struct copy *copies = calloc(count, sizeof *copies);
    copies_plan(topology, &placement, (1U << FROZEN_CASES) - 1, copies, count);
    return copies;
}

static size_t bytes_from_memory(const struct copy *copy)
{
    size_t least = SIZE_MAX;
    for (const struct ring *ring = copy->rings; ring < copy->rings + FROZEN_CASES; ring++) {
        const struct workload workload = frozen_workload(ring->of);
        assert_true(ring->slots > 0);
        if (ring->of->level == LEVEL_MEMORY)
            least = min_size(least, ring->slots * (size_t)workload_bytes(&workload));
    }
    return least;
}

TEST(every_thread_has_work_and_memory_stays_within_bounds)
{
    static const struct {
        const char *description;
        size_t threads, cores, cache_mib;
    } machines[] = {
        {"pack:1 l3:1(size=33554432) l2:1(size=1048576) core:1 pu:2", 2, 1, 33},
        {"pack:1 l3:1(size=8388608) l2:4(size=262144) core:1 pu:2", 8, 4, 9},
        {"pack:1 l2:2(size=2097152) core:4 pu:1", 8, 8, 4},
        {"pack:1 l3:2(size=33554432) l2:8(size=1048576) core:1 pu:2", 32, 16, 80},
        {"pack:2 numa:1 l3:1(size=335544320) l2:48(size=2097152) core:1 pu:2", 192, 96, 832},
        {"pack:1 numa:4 l3:3(size=33554432) l2:16(size=1048576) core:1 pu:1", 192, 192, 576},
        {"pack:2 numa:1 l3:12(size=100663296) l2:8(size=1048576) core:1 pu:2", 384, 192, 2496}};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        hwloc_topology_t topology = load(machines[i].description);
        struct copy *copies = plan(topology, 0);
        assert_int_equal(placement.count, machines[i].threads);
        hwloc_bitmap_t taken = hwloc_bitmap_alloc();
        size_t from_memory = 0, in_all = 0, cores = 0;
        for (const struct copy *copy = copies; copy < copies + placement.count; copy++) {
            hwloc_bitmap_set(taken, (unsigned)copy->cpu);
            from_memory += bytes_from_memory(copy), in_all += copy_bytes(copy);
            cores += copy->opens_core;
            assert_int_equal(copy->like, 0);
        }
        assert_int_equal(hwloc_bitmap_weight(taken), machines[i].threads);
        assert_int_equal(cores, machines[i].cores);
        assert_true(from_memory >= 4 * machines[i].cache_mib * MIB);
        assert_true(in_all <= 4.1 * machines[i].cache_mib * MIB + 6 * MIB * machines[i].threads);
        hwloc_bitmap_free(taken);
        free(copies);
        hwloc_topology_destroy(topology);
    }
}

TEST(each_copy_outgrows_its_own_cache_and_is_compared_with_its_own_kind)
{
    hwloc_topology_t topology = load("pack:1 l3:2(size=33554432) core:2 pu:2");
    hwloc_get_obj_by_type(topology, HWLOC_OBJ_L3CACHE, 0)->attr->cache.size = 96 * MIB;
    struct copy *copies = plan(topology, 1);
    assert_int_equal(bytes_from_memory(copies), 384 * MIB);
    free(copies);

    /* Five copies fill the four cores, and then share the first. */
    copies = plan(topology, 5);
    static const size_t mib[] = {128, 128, 64, 64, 128}, like[] = {0, 1, 2, 2, 0};
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(bytes_from_memory(&copies[i]), mib[i] * MIB);
        assert_int_equal(copies[i].like, like[i]);
    }
    free(copies);
    hwloc_topology_destroy(topology);
}

TEST(efficiency_cores_get_copies_and_are_a_kind_of_their_own)
{
    hwloc_topology_t topology = load("pack:1 l3:1(size=8388608) core:4 pu:1");
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    for (int kind = 0; kind < 2; kind++) {
        hwloc_bitmap_list_sscanf(cpus, kind ? "0-1" : "2-3");
        assert_int_equal(hwloc_cpukinds_register(topology, cpus, kind, 0, NULL, 0), 0);
    }
    struct copy *copies = plan(topology, 0);
    assert_int_equal(placement.count, 4);
    for (size_t i = 0; i < 4; i++)
        assert_int_equal(copies[i].like, i / 2 * 2);
    free(copies);
    hwloc_bitmap_free(cpus);
    hwloc_topology_destroy(topology);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_thread_has_work_and_memory_stays_within_bounds),
        cmocka_unit_test(each_copy_outgrows_its_own_cache_and_is_compared_with_its_own_kind),
        cmocka_unit_test(efficiency_cores_get_copies_and_are_a_kind_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
