#include "machine.h"

#include "affinity.h"
#include "build_facts.h"
#include "commit.h"
#include "cpu.h"
#include "lode.h"
#include "resources.h"
#include "text.h"
#include "topology.h"

#include <dlfcn.h>
#include <hwloc.h>
#include <math.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#if defined(__OPTIMIZE__) && !defined(LODE_SANITIZED)
#define IS_OPTIMISED true
#else
#define IS_OPTIMISED false
#endif

enum { FACT_BYTES = 256 };

static const char *system_fact(struct pool *pool, const char *folder, const char *file,
                               const char *key, const char *otherwise)
{
    char text[FACT_BYTES] = "";
    system_text(folder, file, key, text, sizeof text);
    return *text ? pool_text(pool, "%s", text) : otherwise;
}

static size_t count_parts(hwloc_obj_type_t type)
{
    int count = topology_get() ? hwloc_get_nbobjs_by_type(topology_get(), type) : 0;
    return count > 0 ? (size_t)count : 0;
}

static const char *cpu_id(struct pool *pool)
{
    double family = system_number("/proc", "cpuinfo", "cpu family");
    return family < 0 ? NULL
                      : pool_text(pool, "family %.0f model %.0f stepping %.0f", family,
                                  system_number("/proc", "cpuinfo", "model\t"),
                                  system_number("/proc", "cpuinfo", "stepping"));
}

static const char *instruction_sets(struct pool *pool)
{
    char sets[FACT_BYTES] = "";
    for (enum isa isa = ISA_generic; isa < ISA_COUNT; isa++) {
        if (isa_runs_here(isa))
            APPEND_TEXT(sets, "%s%s", *sets ? " " : "", isa_name(isa));
    }
    return pool_text(pool, "%s", sets);
}

static const char *hypervisor(struct pool *pool)
{
#if defined(__x86_64__)
    unsigned leaf, word[4] = {0};
    __cpuid(1, leaf, word[0], word[1], word[2]);
    if (!(word[1] >> 31))
        return "none";
    /* By convention this leaf spells the hypervisor's name in three registers. */
    __cpuid(0x40000000, leaf, word[0], word[1], word[2]);
    const char *signature = (const char *)word;
    return strcmp(signature, "KVMKVMKVM") == 0 ? "KVM" : pool_text(pool, "%s", signature);
#else
    (void)pool;
    return "unknown";
#endif
}

/* The file lists every mode, with the current one in brackets. */
static const char *huge_page_mode(struct pool *pool)
{
    const char *mode =
        strchr(system_fact(pool, "/sys/kernel/mm/transparent_hugepage", "enabled", "", ""), '[');
    return mode ? pool_text(pool, "%.*s", (int)strcspn(mode + 1, "]"), mode + 1) : "unknown";
}

static const char *operating_system(struct pool *pool)
{
    struct utsname system;
    return uname(&system) == 0
               ? pool_text(pool, "%s %s %s", system.sysname, system.release, system.machine)
               : NULL;
}

/* The library that was loaded, which need not be the one that the compiler came with. */
static const char *openmp_runtime(struct pool *pool)
{
    Dl_info found;
    void *function = dlsym(RTLD_DEFAULT, "omp_get_max_threads");
    const char *file = function && dladdr(function, &found) ? basename(found.dli_fname) : "static";
    return pool_text(pool, "%s (OpenMP %d)", file, _OPENMP);
}

struct machine machine_describe(struct pool *pool)
{
    return (struct machine){
        .cpu = system_fact(pool, "/proc", "cpuinfo", "model name", "unknown"),
        .cpu_id = cpu_id(pool),
        .instruction_sets = instruction_sets(pool),
        .sockets = count_parts(HWLOC_OBJ_PACKAGE),
        .numa_nodes = count_parts(HWLOC_OBJ_NUMANODE),
        .cores = count_parts(HWLOC_OBJ_CORE),
        .hardware_threads = count_parts(HWLOC_OBJ_PU),
        .l1_bytes = topology_cache_bytes(1),
        .l2_bytes = topology_cache_bytes(2),
        .l3_bytes = topology_cache_bytes(3),
        .l3_caches = count_parts(HWLOC_OBJ_L3CACHE),
        .memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
        .system = operating_system(pool),
        .hypervisor = hypervisor(pool),
        .huge_pages = huge_page_mode(pool),
        .governor = system_fact(pool, "/sys/devices/system/cpu/cpu0/cpufreq", "scaling_governor",
                                "", "none"),
        .cpu_quota = cpu_quota(""),
        .usable_threads = (size_t)usable_threads(),
        .optimised = IS_OPTIMISED,
        .version = lode_version(),
        .commit = BUILD_COMMIT,
        .compiler = BUILD_COMPILER,
        .build_type = BUILD_TYPE,
        .flags = BUILD_FLAGS,
        .sanitizers = *BUILD_SANITIZERS ? BUILD_SANITIZERS : NULL,
        .openmp = openmp_runtime(pool),
        .OMP_NUM_THREADS = getenv("OMP_NUM_THREADS"),
        .OMP_THREAD_LIMIT = getenv("OMP_THREAD_LIMIT"),
        .OMP_DYNAMIC = getenv("OMP_DYNAMIC"),
        .OMP_PROC_BIND = getenv("OMP_PROC_BIND"),
        .OMP_PLACES = getenv("OMP_PLACES"),
        .OMP_WAIT_POLICY = getenv("OMP_WAIT_POLICY"),
        .run_seconds = NAN,
        .steal_seconds = NAN,
        .other_cpu_seconds = NAN,
    };
}

struct context context_describe(const struct machine *machine, const char *program,
                                struct pool *pool)
{
    char date[32], host[FACT_BYTES] = "";
    struct tm utc;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime_r(&(time_t){time(NULL)}, &utc));
    gethostname(host, sizeof host - 1);
    struct context context = {
        .date = pool_text(pool, "%s", date),
        .host_name = pool_text(pool, "%s", host),
        .executable = program,
        .library_build_type = machine->optimised ? "release" : "debug",
        .num_cpus = (size_t)sysconf(_SC_NPROCESSORS_ONLN),
        .mhz_per_cpu = (size_t)fmax(0, system_number("/proc", "cpuinfo", "cpu MHz")),
        .cpu_scaling_enabled =
            strcmp(machine->governor, "none") != 0 && strcmp(machine->governor, "performance") != 0,
    };
    getloadavg(context.load_avg, 3);
    static const hwloc_obj_type_t types[] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                             HWLOC_OBJ_L3CACHE};
    for (size_t level = 1; level <= 3; level++) {
        if (count_parts(types[level - 1]) == 0)
            continue;
        hwloc_obj_t cache = hwloc_get_obj_by_type(topology_get(), types[level - 1], 0);
        bool unified = cache->attr->cache.type == HWLOC_OBJ_CACHE_UNIFIED;
        POOL_APPEND(pool, context.caches, context.cache_count,
                    (struct cache){unified ? "Unified" : "Data", level, cache->attr->cache.size,
                                   (size_t)hwloc_bitmap_weight(cache->cpuset)});
    }
    return context;
}
