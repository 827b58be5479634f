#include "machine.h"

#include "affinity.h"
#include "build_facts.h"
#include "commit.h"
#include "cpu.h"
#include "lode.h"
#include "resources.h"
#include "topology.h"

#include <dlfcn.h>
#include <hwloc.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

enum { FACT_BYTES = 256 };

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    char *copy = string ? NULL : strdup(text);
    if (!copy)
        return string;
    for (char *byte = copy; *byte; byte++) {
        if (*byte & 0x80)
            *byte = '?';
    }
    string = json_string(copy);
    free(copy);
    return string;
}

static void set_text(json_t *record, const char *key, const char *text)
{
    json_object_set_new(record, key, json_text(text));
}

static void set_whole(json_t *record, const char *key, size_t number)
{
    json_object_set_new(record, key, json_integer((json_int_t)number));
}

static size_t count_parts(hwloc_obj_type_t type)
{
    int count = topology_get() ? hwloc_get_nbobjs_by_type(topology_get(), type) : 0;
    return count > 0 ? (size_t)count : 0;
}

static void add_hardware(json_t *record)
{
    char model[FACT_BYTES] = "unknown";
    system_text("/proc", "cpuinfo", "model name", model, sizeof model);
    set_text(record, "cpu", model);
    double family = system_number("/proc", "cpuinfo", "cpu family");
    if (family >= 0) {
        json_object_set_new(record, "cpu_id",
                            json_sprintf("family %.0f model %.0f stepping %.0f", family,
                                         system_number("/proc", "cpuinfo", "model\t"),
                                         system_number("/proc", "cpuinfo", "stepping")));
    }
    char sets[FACT_BYTES] = "generic";
    for (enum isa isa = ISA_generic + 1; isa < ISA_COUNT; isa++) {
        if (isa_runs_here(isa))
            snprintf(sets + strlen(sets), sizeof sets - strlen(sets), " %s", isa_name(isa));
    }
    set_text(record, "instruction_sets", sets);
    set_whole(record, "sockets", count_parts(HWLOC_OBJ_PACKAGE));
    set_whole(record, "numa_nodes", count_parts(HWLOC_OBJ_NUMANODE));
    set_whole(record, "cores", count_parts(HWLOC_OBJ_CORE));
    set_whole(record, "hardware_threads", count_parts(HWLOC_OBJ_PU));
    set_whole(record, "l1_bytes", topology_cache_bytes(1));
    set_whole(record, "l2_bytes", topology_cache_bytes(2));
    set_whole(record, "l3_bytes", topology_cache_bytes(3));
    set_whole(record, "l3_caches", count_parts(HWLOC_OBJ_L3CACHE));
    set_whole(record, "memory_bytes",
              (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE));
}

static json_t *hypervisor(void)
{
#if defined(__x86_64__)
    unsigned leaf, word[4] = {0};
    __cpuid(1, leaf, word[0], word[1], word[2]);
    if (!(word[1] >> 31))
        return json_string("none");
    /* By convention this leaf spells the hypervisor's name in three registers. */
    __cpuid(0x40000000, leaf, word[0], word[1], word[2]);
    const char *signature = (const char *)word;
    return json_text(strcmp(signature, "KVMKVMKVM") == 0 ? "KVM" : signature);
#else
    return json_string("unknown");
#endif
}

/* The file lists every mode, with the current one in brackets. */
static json_t *huge_page_mode(void)
{
    char modes[FACT_BYTES] = "";
    system_text("/sys/kernel/mm/transparent_hugepage", "enabled", "", modes, sizeof modes);
    const char *mode = strchr(modes, '[');
    return mode ? json_stringn(mode + 1, strcspn(mode + 1, "]")) : json_string("unknown");
}

static void add_system(json_t *record)
{
    struct utsname system;
    if (uname(&system) == 0) {
        json_object_set_new(
            record, "system",
            json_sprintf("%s %s %s", system.sysname, system.release, system.machine));
    }
    json_object_set_new(record, "hypervisor", hypervisor());
    json_object_set_new(record, "huge_pages", huge_page_mode());
    char governor[FACT_BYTES] = "none";
    system_text("/sys/devices/system/cpu/cpu0/cpufreq", "scaling_governor", "", governor,
                sizeof governor);
    set_text(record, "governor", governor);
    json_object_set_new(record, "cpu_quota", json_real(cpu_quota("")));
    set_whole(record, "usable_threads", (size_t)usable_threads());
}

/* The library that was loaded, which need not be the one that the compiler came with. */
static json_t *openmp_runtime(void)
{
    Dl_info found;
    void *function = dlsym(RTLD_DEFAULT, "omp_get_max_threads");
    const char *file = function && dladdr(function, &found) ? basename(found.dli_fname) : "static";
    return json_sprintf("%s (OpenMP %d)", file, _OPENMP);
}

static void add_build(json_t *record)
{
#if defined(__OPTIMIZE__) && !defined(LODE_SANITIZED)
    json_object_set_new(record, "optimised", json_true());
#else
    json_object_set_new(record, "optimised", json_false());
#endif
    set_text(record, "version", lode_version());
    set_text(record, "commit", BUILD_COMMIT);
    set_text(record, "compiler", BUILD_COMPILER);
    set_text(record, "build_type", BUILD_TYPE);
    set_text(record, "flags", BUILD_FLAGS);
    if (strlen(BUILD_SANITIZERS) > 0)
        set_text(record, "sanitizers", BUILD_SANITIZERS);
    json_object_set_new(record, "openmp", openmp_runtime());
    static const char *const settings[] = {"OMP_NUM_THREADS", "OMP_THREAD_LIMIT",
                                           "OMP_DYNAMIC",     "OMP_PROC_BIND",
                                           "OMP_PLACES",      "OMP_WAIT_POLICY"};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        const char *value = getenv(settings[i]);
        if (value)
            set_text(record, settings[i], value);
    }
}

json_t *machine_record(void)
{
    json_t *record = json_object();
    add_hardware(record);
    add_system(record);
    add_build(record);
    return record;
}

json_t *machine_caches(void)
{
    static const hwloc_obj_type_t types[] = {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE,
                                             HWLOC_OBJ_L3CACHE};
    json_t *caches = json_array();
    for (int level = 1; level <= 3; level++) {
        if (count_parts(types[level - 1]) == 0)
            continue;
        hwloc_obj_t cache = hwloc_get_obj_by_type(topology_get(), types[level - 1], 0);
        bool unified = cache->attr->cache.type == HWLOC_OBJ_CACHE_UNIFIED;
        json_array_append_new(caches,
                              json_pack("{ss si sI si}", "type", unified ? "Unified" : "Data",
                                        "level", level, "size", (json_int_t)cache->attr->cache.size,
                                        "num_sharing", hwloc_bitmap_weight(cache->cpuset)));
    }
    return caches;
}
