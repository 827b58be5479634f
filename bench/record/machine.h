/* Everything about the hardware, system and build that can move a timing. */
#ifndef RECORD_MACHINE_H
#define RECORD_MACHINE_H

#include "error.h"
#include "pool.h"

/* A text that is not known is NULL. docs/benchmarking.md describes each member. */
struct machine {
    const char *cpu, *cpu_id, *microarchitecture, *instruction_sets, *isa_limit;
    double clock_hertz;   /* measured; 0 if it was not */
    const char *counters; /* for `lode bench` to fill in */
    size_t sockets, numa_nodes, cores, hardware_threads;
    size_t l1_bytes, l2_bytes, l3_bytes, l3_caches, l3_total_bytes, memory_bytes;

    const char *system, *hypervisor, *huge_pages, *governor;
    double cpu_quota;
    size_t usable_threads;

    bool optimised;
    const char *version, *commit, *compiler, *build_type, *flags, *sanitizers, *openmp;
    const char *OMP_NUM_THREADS, *OMP_THREAD_LIMIT, *OMP_DYNAMIC, *OMP_PROC_BIND, *OMP_PLACES,
        *OMP_WAIT_POLICY;

    const char *mpi; /* this and the nodes are for lode-mpi to fill in */
    size_t nodes;
    double run_seconds, steal_seconds, other_cpu_seconds; /* NAN until a run has finished */
};

struct cache {
    const char *type;
    size_t level, size, num_sharing;
};

/* What Google Benchmark says of a run, and dashboards expect. */
struct context {
    const char *date, *host_name, *executable, *library_build_type, *library_version;
    size_t num_cpus, mhz_per_cpu;
    bool cpu_scaling_enabled;
    struct cache *caches;
    size_t cache_count;
    double load_avg[3];
};

/* Refuses a LODE_MAX_ISA that names no instruction set, which the library passes over. */
bool isa_limit_check(struct error *error);

/* Where a thread goes unless told otherwise: the first performance core that is allowed. */
int machine_usual_cpu(void);

/*
 * These describe this machine now, and keep their texts in the pool. Cores can differ, so the
 * caches and the clock are those of one CPU. The first takes the usual one, and measures no clock.
 */
struct machine machine_describe(struct pool *pool);
struct machine machine_measure(int cpu, struct pool *pool);
struct context context_describe(const struct machine *machine, int cpu, const char *program,
                                struct pool *pool);

/* The clock of a CPU just now, or 0. It takes some milliseconds. */
double machine_clock_hertz(int cpu);

#endif
