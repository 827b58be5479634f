#include "copies.h"

#include <hwloc.h>

/* For all the copies together, where the system does not tell of its caches. */
enum { GUESSED_CACHE_BYTES = 64 << 20 };

/* The part of the machine that holds a copy, such as its core; NULL if there is none. */
static hwloc_obj_t part_of(hwloc_topology_t topology, hwloc_obj_type_t type,
                           const struct copy *copy)
{
    hwloc_obj_t thread =
        topology ? hwloc_get_pu_obj_by_os_index(topology, (unsigned)copy->cpu) : NULL;
    return thread ? hwloc_get_ancestor_obj_by_type(topology, type, thread) : NULL;
}

static size_t copies_in(hwloc_obj_t part, const struct copy *copies, size_t count)
{
    size_t within = 0;
    for (size_t i = 0; part && i < count; i++)
        within += (size_t)hwloc_bitmap_isset(part->cpuset, (unsigned)copies[i].cpu);
    return within;
}

/* What decides a copy's speed, other than the health of its core. */
struct situation {
    int kind;
    size_t on_core, l3_bytes;
};

static struct situation situation_of(hwloc_topology_t topology, const struct copy *copies,
                                     size_t count, const struct copy *copy)
{
    hwloc_obj_t core = part_of(topology, HWLOC_OBJ_CORE, copy);
    hwloc_obj_t l3 = part_of(topology, HWLOC_OBJ_L3CACHE, copy);
    return (struct situation){core ? hwloc_cpukinds_get_by_cpuset(topology, core->cpuset, 0) : -1,
                              copies_in(core, copies, count), l3 ? l3->attr->cache.size : 0};
}

/* L2 counts too, since on most servers L3 holds only what L2 does not. */
static size_t cache_share(hwloc_topology_t topology, const struct copy *copies, size_t count,
                          const struct copy *copy)
{
    static const hwloc_obj_type_t levels[] = {HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE,
                                              HWLOC_OBJ_L4CACHE};
    size_t bytes = 0;
    for (size_t i = 0; i < sizeof levels / sizeof *levels; i++) {
        hwloc_obj_t cache = part_of(topology, levels[i], copy);
        if (cache)
            bytes += divide_up(cache->attr->cache.size, copies_in(cache, copies, count));
    }
    return bytes;
}

void copies_plan(hwloc_topology_t topology, const struct placement *placement, unsigned cases,
                 struct copy *copies, size_t count)
{
    static struct situation situations[PLACEMENT_MAX_CPUS];
    for (size_t i = 0; i < count; i++)
        copies[i].cpu = placement->count ? placement->cpus[i % (size_t)placement->count] : (int)i;
    for (size_t i = 0; i < count; i++) {
        struct copy *copy = &copies[i];
        situations[i] = situation_of(topology, copies, count, copy);
        for (const struct situation *other = situations;
             other->kind != situations[i].kind || other->on_core != situations[i].on_core ||
             other->l3_bytes != situations[i].l3_bytes;
             other++)
            copy->like++;
        copy->opens_core = copies_in(part_of(topology, HWLOC_OBJ_CORE, copy), copies, i) == 0;

        const size_t share = cache_share(topology, copies, count, copy);
        copy->knows_caches = share > 0;
        for (size_t index = 0; index < FROZEN_CASES; index++) {
            if (cases >> index & 1)
                copy->rings[index] =
                    ring_for(&frozen_cases[index],
                             TIMES_THE_CACHES * (share ? share : GUESSED_CACHE_BYTES / count));
        }
    }
}

size_t copy_bytes(const struct copy *copy)
{
    size_t bytes = 0;
    for (const struct ring *ring = copy->rings; ring < copy->rings + FROZEN_CASES; ring++)
        bytes += ring->of ? ring_bytes(ring) : 0;
    return bytes;
}
