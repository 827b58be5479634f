/* The machine as hwloc sees it. Loading it costs milliseconds, so that happens lazily and once. */
#ifndef PLATFORM_TOPOLOGY_H
#define PLATFORM_TOPOLOGY_H

#include <stddef.h>

struct hwloc_topology;

/* The process's one topology, never to be changed or freed; NULL if hwloc fails. Thread-safe. */
struct hwloc_topology *topology_get(void);

/* The data cache at level 1, 2 or 3 that serves a CPU; NULL if there is none. Thread-safe. */
struct hwloc_obj *topology_cache(int level, int cpu);

/* The summed size of the distinct caches of a level that serve these CPUs; 0 if there is none. */
size_t topology_cache_total(struct hwloc_topology *topology, int level, const int *cpus, int count);

#endif
