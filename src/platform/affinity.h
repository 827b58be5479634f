/* How many threads may run, and pinning one of them. */
#ifndef PLATFORM_AFFINITY_H
#define PLATFORM_AFFINITY_H

#include <stdbool.h>

/* The threads that the affinity mask, cpuset, CPU quota and OMP_NUM_THREADS allow: at least 1. */
int usable_threads(void);

/* The same for a team that OpenMP places: fewer where it would put them all beside the caller. */
int unpinned_threads(void);

/* Whether OMP_PROC_BIND or OMP_PLACES has the OpenMP runtime bind its own threads. */
bool openmp_binds(void);

/* The CPUs open to the calling thread's team, for hwloc_bitmap_free(); NULL on failure. */
struct hwloc_bitmap_s *allowed_cpus(void);

struct saved_affinity {
    void *cpus; /* NULL when there is nothing to restore */
};

/* Pins the calling thread to a CPU, by the operating system's number, remembering where it was. */
bool affinity_pin(int cpu, struct saved_affinity *saved);

/* Undoes affinity_pin() on the same thread, whether or not that succeeded. */
void affinity_restore(struct saved_affinity *saved);

#endif
