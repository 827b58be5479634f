/* The machine as hwloc sees it. Loading it costs milliseconds, so that happens lazily and once. */
#ifndef PLATFORM_TOPOLOGY_H
#define PLATFORM_TOPOLOGY_H

#include <stddef.h>

/* Bytes of data cache at level 1, 2 or 3 that serve one core; 0 if unknown. Thread-safe. */
size_t topology_cache_bytes(int level);

#endif
