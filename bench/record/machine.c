#include "machine.h"

#include "affinity.h"
#include "build_facts.h"
#include "commit.h"
#include "core_clock.h"
#include "cpu.h"
#include "lode.h"
#include "microarchitecture.h"
#include "placement.h"
#include "resources.h"
#include "stats.h"
#include "text.h"
#include "topology.h"
#include "words.h"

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

/* hwloc asks the CPU itself where there is no /proc, as in an empty root folder. */
static const char *cpu_fact(struct pool *pool, const char *key, const char *hwloc_key)
{
    hwloc_obj_t package =
        topology_get() ? hwloc_get_obj_by_type(topology_get(), HWLOC_OBJ_PACKAGE, 0) : NULL;
    return system_fact(pool, "/proc", "cpuinfo", key,
                       package ? hwloc_obj_get_info_by_name(package, hwloc_key) : NULL);
}

static const char *cpu_id(struct pool *pool)
{
    const char *family = cpu_fact(pool, "cpu family", "CPUFamilyNumber");
    const char *model = cpu_fact(pool, "model\t", "CPUModelNumber"),
               *stepping = cpu_fact(pool, "stepping", "CPUStepping");
    return family && model && stepping
               ? pool_text(pool, "family %s model %s stepping %s", family, model, stepping)
               : NULL;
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

static size_t cache_bytes(int level, int cpu)
{
    hwloc_obj_t cache = topology_cache(level, cpu);
    return cache ? cache->attr->cache.size : 0;
}

/* They may differ in size, as on a Ryzen with extra cache on one of its dies. */
static size_t l3_total_bytes(void)
{
    size_t total = 0;
    for (unsigned i = 0; i < count_parts(HWLOC_OBJ_L3CACHE); i++)
        total += hwloc_get_obj_by_type(topology_get(), HWLOC_OBJ_L3CACHE, i)->attr->cache.size;
    return total;
}

bool isa_limit_check(struct error *error)
{
    const char *names[ISA_COUNT + 1] = {0};
    for (enum isa isa = ISA_generic; isa < ISA_COUNT; isa++)
        names[isa] = isa_name(isa);
    return !isa_limit() || parse_choice("LODE_MAX_ISA", isa_limit(), names, &(int){0}, error);
}

int machine_usual_cpu(void)
{
    struct placement plan;
    return placement_plan(PIN_CORES, CORES_PERFORMANCE, &plan) ? plan.cpus[0] : 0;
}

static struct machine describe(int cpu, struct pool *pool)
{
    const char *id = cpu_id(pool), *name = cpu_fact(pool, "model name", "CPUModel");
    return (struct machine){
        .cpu = name ? name : "unknown",
        .cpu_id = id,
        .microarchitecture = microarchitecture_of(id),
        .isa_limit = isa_limit(),
        .instruction_sets = instruction_sets(pool),
        .sockets = count_parts(HWLOC_OBJ_PACKAGE),
        .numa_nodes = count_parts(HWLOC_OBJ_NUMANODE),
        .cores = count_parts(HWLOC_OBJ_CORE),
        .hardware_threads = count_parts(HWLOC_OBJ_PU),
        .l1_bytes = cache_bytes(1, cpu),
        .l2_bytes = cache_bytes(2, cpu),
        .l3_bytes = cache_bytes(3, cpu),
        .l3_caches = count_parts(HWLOC_OBJ_L3CACHE),
        .l3_total_bytes = l3_total_bytes(),
        .memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
        .system = operating_system(pool),
        .hypervisor = hypervisor(pool),
        .huge_pages = huge_page_mode(pool),
        .governor = system_fact(pool, pool_text(pool, "/sys/devices/system/cpu/cpu%d/cpufreq", cpu),
                                "scaling_governor", "", "none"),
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

struct machine machine_describe(struct pool *pool)
{
    return describe(machine_usual_cpu(), pool);
}

/* An idle core takes some milliseconds to speed up, so the first readings only wake it. */
double machine_clock_hertz(int cpu)
{
    enum { WAKING = 20, READINGS = 15 };
    double readings[WAKING + READINGS];
    struct saved_affinity saved = {0};
    affinity_pin(cpu, &saved);
    for (int i = 0; i < WAKING + READINGS; i++)
        readings[i] = core_clock_hertz();
    affinity_restore(&saved);
    return stats_median(readings + WAKING, READINGS);
}

struct machine machine_measure(int cpu, struct pool *pool)
{
    struct machine machine = describe(cpu, pool);
    machine.clock_hertz = machine_clock_hertz(cpu);
    return machine;
}

struct context context_describe(const struct machine *machine, int cpu, const char *program,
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
    for (size_t level = 1; level <= 3; level++) {
        hwloc_obj_t cache = topology_cache((int)level, cpu);
        if (!cache)
            continue;
        bool unified = cache->attr->cache.type == HWLOC_OBJ_CACHE_UNIFIED;
        POOL_APPEND(pool, context.caches, context.cache_count,
                    (struct cache){unified ? "Unified" : "Data", level, cache->attr->cache.size,
                                   (size_t)hwloc_bitmap_weight(cache->cpuset)});
    }
    return context;
}
