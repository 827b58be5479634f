/*
 * Which CPU each thread takes. A plan is one ordering of the CPUs, of which a team of n threads
 * takes the first n, so it goes straight to lode_set_cpus(solver, plan.cpus, plan.count).
 *
 * Two sockets of two cores, with CPUs n and n + 4 sharing a core:
 *
 *     cores     0 1 2 3 4 5 6 7     a core each, socket by socket; SMT siblings last
 *     compact   0 4 1 5 2 6 3 7     both threads of a core before the next core
 *     spread    0 2 1 3 4 6 5 7     a core each, alternating sockets and caches; siblings last
 */
#ifndef PLATFORM_PLACEMENT_H
#define PLATFORM_PLACEMENT_H

#include <stdbool.h>

struct hwloc_topology;
struct hwloc_bitmap_s;

enum pin_policy { PIN_CORES, PIN_COMPACT, PIN_SPREAD };
enum core_kind { CORES_PERFORMANCE, CORES_EFFICIENCY, CORES_ALL };

enum { PLACEMENT_MAX_CPUS = 4096 };

struct placement {
    int count;
    int cores;                    /* the physical cores among the CPUs */
    int cpus[PLACEMENT_MAX_CPUS]; /* by the operating system's numbers */
};

/*
 * Orders the CPUs that the calling thread may use. On a CPU with one kind of core, or where only
 * one kind is allowed, those count as performance cores. False, with a count of 0, if none is left.
 */
bool placement_plan(enum pin_policy policy, enum core_kind kind, struct placement *plan);

/* The same for any topology and set of allowed CPUs. */
bool placement_plan_on(struct hwloc_topology *topology, const struct hwloc_bitmap_s *allowed,
                       enum pin_policy policy, enum core_kind kind, struct placement *plan);

/* The plan for a user who asks for nothing. Its count is 0 if OpenMP binds, or if hwloc fails. */
void placement_default(struct placement *plan);

#endif
