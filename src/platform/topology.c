#include "topology.h"

#include "cpu.h"

#include <hwloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { CACHE_LEVELS = 3 };

static const hwloc_obj_type_t cache_types[CACHE_LEVELS] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                                           HWLOC_OBJ_L3CACHE};

static pthread_once_t loaded = PTHREAD_ONCE_INIT;
static hwloc_topology_t machine;

static void load(void)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return;
#if HWLOC_API_VERSION >= 0x00020500
    /*
     * Without this flag discovery hops from CPU to CPU, through ones that `taskset` has ruled out.
     * But before hwloc 2.10 only that finds each core's type, so a hybrid CPU puts up with it. A
     * dump of CPUID takes no hopping, and without /sys there is no other way.
     */
    if (!cpu_is_hybrid() && !getenv("HWLOC_CPUID_PATH") && access("/sys/devices", F_OK) == 0)
        hwloc_topology_set_flags(topology, HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
#endif
    if (hwloc_topology_load(topology) == 0)
        machine = topology;
    else
        hwloc_topology_destroy(topology);
}

hwloc_topology_t topology_get(void)
{
    pthread_once(&loaded, load);
    return machine;
}

hwloc_obj_t topology_cache(int level, int cpu)
{
    hwloc_topology_t topology = topology_get();
    if (!topology || level < 1 || level > CACHE_LEVELS)
        return NULL;
    hwloc_obj_t part = hwloc_get_pu_obj_by_os_index(topology, (unsigned)cpu);
    while (part && part->type != cache_types[level - 1])
        part = part->parent;
    return part;
}

size_t topology_cache_total(hwloc_topology_t topology, int level, const int *cpus, int count)
{
    if (!topology || level < 1 || level > CACHE_LEVELS)
        return 0;
    size_t total = 0;
    hwloc_obj_t cache = NULL;
    while ((cache = hwloc_get_next_obj_by_type(topology, cache_types[level - 1], cache))) {
        int i = 0;
        while (i < count && !hwloc_bitmap_isset(cache->cpuset, (unsigned)cpus[i]))
            i++;
        if (i < count)
            total += cache->attr->cache.size;
    }
    return total;
}
