#include "placement.h"

#include "affinity.h"
#include "topology.h"

#include <hwloc.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* ---- Kinds of core ---- */

struct kind {
    bool ranked;
    const char *type; /* "IntelCore", "IntelAtom" or NULL */
    long top_mhz;     /* 0 if unknown */
};

static struct kind read_kind(hwloc_topology_t topology, int index, hwloc_bitmap_t cpus)
{
    int rank = -1;
    unsigned count = 0;
    struct hwloc_info_s *facts = NULL;
    hwloc_cpukinds_get_info(topology, (unsigned)index, cpus, &rank, &count, &facts, 0);
    struct kind kind = {.ranked = rank >= 0};
    for (unsigned i = 0; i < count; i++) {
        if (strcmp(facts[i].name, "CoreType") == 0)
            kind.type = facts[i].value;
        if (strcmp(facts[i].name, "FrequencyMaxMHz") == 0)
            kind.top_mhz = strtol(facts[i].value, NULL, 10);
    }
    return kind;
}

/* hwloc also makes a kind of the few cores that boost a little higher, which is no hybrid CPU. */
static bool is_efficiency_kind(struct kind kind, struct kind fastest, bool is_last)
{
    if (kind.type)
        return strcmp(kind.type, "IntelAtom") == 0;
    if (!kind.ranked || is_last)
        return false;
    return kind.top_mhz == 0 || kind.top_mhz * 100 < fastest.top_mhz * 85;
}

/* Narrows `cpus` to one kind. hwloc lists the kinds slowest first. */
static void keep_kind(hwloc_topology_t topology, enum core_kind wanted, hwloc_bitmap_t cpus)
{
    hwloc_bitmap_t efficient = hwloc_bitmap_alloc();
    hwloc_bitmap_t members = hwloc_bitmap_alloc();
    if (efficient && members) {
        int last = hwloc_cpukinds_get_nr(topology, 0) - 1;
        for (int i = 0; i <= last; i++) {
            struct kind fastest = read_kind(topology, last, NULL);
            if (is_efficiency_kind(read_kind(topology, i, members), fastest, i == last))
                hwloc_bitmap_or(efficient, efficient, members);
        }
        if (wanted == CORES_EFFICIENCY)
            hwloc_bitmap_and(cpus, cpus, efficient);
        if (wanted == CORES_PERFORMANCE && !hwloc_bitmap_isincluded(cpus, efficient))
            hwloc_bitmap_andnot(cpus, cpus, efficient);
    }
    hwloc_bitmap_free(efficient);
    hwloc_bitmap_free(members);
}

/* ---- Orderings ---- */

static int count_within(hwloc_obj_t part, hwloc_const_bitmap_t cpus)
{
    int count = 0;
    for (int cpu = -1; (cpu = hwloc_bitmap_next(part->cpuset, cpu)) >= 0;)
        count += hwloc_bitmap_isset(cpus, (unsigned)cpu);
    return count;
}

/* Descends from the machine to a CPU of `open`: by the first branch, or by the least taken. */
static unsigned next_cpu(hwloc_topology_t topology, hwloc_const_bitmap_t open,
                         hwloc_const_bitmap_t taken, bool spread)
{
    hwloc_obj_t part = hwloc_get_root_obj(topology);
    while (part->first_child) {
        hwloc_obj_t best = part->first_child;
        int least = INT_MAX;
        for (hwloc_obj_t child = best; child && least > 0; child = child->next_sibling) {
            if (!hwloc_bitmap_intersects(child->cpuset, open))
                continue;
            int load = spread ? count_within(child, taken) : 0;
            if (load < least) {
                least = load;
                best = child;
            }
        }
        part = best;
    }
    return part->os_index;
}

static hwloc_obj_t core_of(hwloc_topology_t topology, unsigned cpu)
{
    hwloc_obj_t thread = hwloc_get_pu_obj_by_os_index(topology, cpu);
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, thread);
    return core ? core : thread;
}

/* Works in rounds. Unless the plan is compact, taking a CPU closes its core for the round. */
static void order_cpus(hwloc_topology_t topology, hwloc_const_bitmap_t cpus, enum pin_policy policy,
                       struct placement *plan)
{
    hwloc_bitmap_t taken = hwloc_bitmap_alloc();
    hwloc_bitmap_t open = hwloc_bitmap_alloc();
    while (taken && open && plan->count < PLACEMENT_MAX_CPUS) {
        if (hwloc_bitmap_iszero(open))
            hwloc_bitmap_andnot(open, cpus, taken);
        if (hwloc_bitmap_iszero(open))
            break;
        unsigned cpu = next_cpu(topology, open, taken, policy == PIN_SPREAD);
        hwloc_obj_t core = core_of(topology, cpu);
        plan->cores += !hwloc_bitmap_intersects(core->cpuset, taken);
        plan->cpus[plan->count++] = (int)cpu;
        hwloc_bitmap_set(taken, cpu);
        hwloc_bitmap_andnot(open, open, policy == PIN_COMPACT ? taken : core->cpuset);
    }
    hwloc_bitmap_free(taken);
    hwloc_bitmap_free(open);
}

bool placement_plan_on(hwloc_topology_t topology, hwloc_const_bitmap_t allowed,
                       enum pin_policy policy, enum core_kind kind, struct placement *plan)
{
    plan->count = plan->cores = 0;
    hwloc_bitmap_t cpus = topology && allowed ? hwloc_bitmap_dup(allowed) : NULL;
    if (!cpus)
        return false;
    hwloc_bitmap_and(cpus, cpus, hwloc_topology_get_topology_cpuset(topology));
    keep_kind(topology, kind, cpus);
    order_cpus(topology, cpus, policy, plan);
    hwloc_bitmap_free(cpus);
    return plan->count > 0;
}

bool placement_plan(enum pin_policy policy, enum core_kind kind, struct placement *plan)
{
    hwloc_bitmap_t allowed = allowed_cpus();
    bool planned = placement_plan_on(topology_get(), allowed, policy, kind, plan);
    hwloc_bitmap_free(allowed);
    return planned;
}

void placement_default(struct placement *plan)
{
    plan->count = plan->cores = 0;
    if (!openmp_binds())
        placement_plan(PIN_CORES, CORES_ALL, plan);
}
