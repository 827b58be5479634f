#include "affinity.h"

#include "resources.h"
#include "topology.h"

#include <hwloc.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

static pthread_once_t quota_read = PTHREAD_ONCE_INIT;
static double quota;

static void read_quota(void)
{
    quota = cpu_quota("");
}

bool openmp_binds(void)
{
    return omp_get_proc_bind() != omp_proc_bind_false && omp_get_num_places() > 0;
}

static bool add_openmp_places(hwloc_bitmap_t cpus)
{
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place);
        int *members = calloc((size_t)count + 1, sizeof *members);
        if (!members)
            return false;
        omp_get_place_proc_ids(place, members);
        for (int i = 0; i < count; i++)
            hwloc_bitmap_set(cpus, (unsigned)members[i]);
        free(members);
    }
    return true;
}

hwloc_bitmap_t allowed_cpus(void)
{
    hwloc_topology_t topology = topology_get();
    hwloc_bitmap_t cpus = topology ? hwloc_bitmap_alloc() : NULL;
    if (!cpus)
        return NULL;
    /* A runtime that binds has narrowed this thread to one place before main() began. */
    if (openmp_binds() ? add_openmp_places(cpus)
                       : hwloc_get_cpubind(topology, cpus, HWLOC_CPUBIND_THREAD) == 0) {
        hwloc_bitmap_and(cpus, cpus, hwloc_topology_get_allowed_cpuset(topology));
        return cpus;
    }
    hwloc_bitmap_free(cpus);
    return NULL;
}

static int at_most(int threads, double limit)
{
    return limit > 0 && limit < threads ? (int)limit : threads;
}

/* Not through hwloc, whose topology would take longer to load than many a solve. */
int usable_threads(void)
{
    int threads = at_most(omp_get_max_threads(), omp_get_thread_limit());
    cpu_set_t mask;
    if (openmp_binds()) {
        hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
        threads = at_most(threads, cpus && add_openmp_places(cpus) ? hwloc_bitmap_weight(cpus) : 1);
        hwloc_bitmap_free(cpus);
    } else {
        const bool known = sched_getaffinity(0, sizeof mask, &mask) == 0;
        threads = at_most(threads, known ? CPU_COUNT(&mask) : omp_get_num_procs());
    }

    /* Rounded down: a thread that the quota suspends holds up the round that it is in. */
    pthread_once(&quota_read, read_quota);
    threads = at_most(threads, quota);
    return threads > 1 ? threads : 1;
}

int unpinned_threads(void)
{
    enum { BIND_TO_CALLER = 2 }; /* omp_proc_bind_master, which OpenMP 5.1 renamed */
    if (openmp_binds() && (int)omp_get_proc_bind() == BIND_TO_CALLER)
        return at_most(usable_threads(), omp_get_place_num_procs(omp_get_place_num()));
    return usable_threads();
}

bool affinity_pin(int cpu, struct saved_affinity *saved)
{
    saved->cpus = NULL;
    hwloc_topology_t topology = topology_get();
    hwloc_obj_t target =
        topology && cpu >= 0 ? hwloc_get_pu_obj_by_os_index(topology, (unsigned)cpu) : NULL;
    hwloc_bitmap_t former = target ? hwloc_bitmap_alloc() : NULL;
    if (!former)
        return false;

    bool known = hwloc_get_cpubind(topology, former, HWLOC_CPUBIND_THREAD) == 0;
    bool already_there = known && hwloc_bitmap_isequal(former, target->cpuset);
    if (known && !already_there &&
        hwloc_set_cpubind(topology, target->cpuset, HWLOC_CPUBIND_THREAD) == 0) {
        saved->cpus = former;
        return true;
    }
    hwloc_bitmap_free(former);
    return already_there;
}

void affinity_restore(struct saved_affinity *saved)
{
    if (!saved->cpus)
        return;
    hwloc_set_cpubind(topology_get(), saved->cpus, HWLOC_CPUBIND_THREAD);
    hwloc_bitmap_free(saved->cpus);
    saved->cpus = NULL;
}
