#include "crew.h"

#include "topology.h"
#include "words.h"

#include <ctype.h>
#include <hwloc.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>

/* In the order of enum pin_policy and enum core_kind. */
static const char *const policies[] = {"cores", "compact", "spread", "none", NULL};
static const char *const core_kinds[] = {"performance", "efficiency", "all", NULL};
enum { PIN_NONE = PIN_SPREAD + 1 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool add_listed_cpu(struct placement *plan, hwloc_const_bitmap_t allowed, long cpu,
                           struct error *error)
{
    if (cpu > INT32_MAX || plan->count == PLACEMENT_MAX_CPUS ||
        !hwloc_bitmap_isset(allowed, (unsigned)cpu)) {
        char list[256];
        hwloc_bitmap_list_snprintf(list, sizeof list, allowed);
        return FAIL(error, "--pin lists CPU %ld, but this process may use only %s", cpu, list);
    }
    for (int i = 0; i < plan->count; i++) {
        if (plan->cpus[i] == cpu)
            return FAIL(error, "--pin lists CPU %ld twice", cpu);
    }
    plan->cpus[plan->count++] = (int)cpu;
    return true;
}

/* Such as "4,0-2", in the order given. */
static bool parse_cpu_list(const char *text, hwloc_const_bitmap_t allowed, struct placement *plan,
                           struct error *error)
{
    for (const char *next = text; isdigit((unsigned char)*next);) {
        char *end;
        long first = strtol(next, &end, 10), last = first;
        if (end[0] == '-' && isdigit((unsigned char)end[1]))
            last = strtol(end + 1, &end, 10);
        if (last < first || (*end && *end != ','))
            break;
        for (long cpu = first; cpu <= last; cpu++) {
            if (!add_listed_cpu(plan, allowed, cpu, error))
                return false;
        }
        if (!*end)
            return true;
        next = end + 1;
    }
    return FAIL(error, "--pin takes cores, compact, spread, none or a list such as 0,2-5, not '%s'",
                text);
}

static bool choose_list(struct crew *crew, const char *list, struct error *error)
{
    hwloc_bitmap_t allowed = allowed_cpus();
    if (!allowed)
        return FAIL(error, "hwloc cannot tell which CPUs this process may use");
    bool parsed = parse_cpu_list(list, allowed, &crew->plan, error);
    hwloc_bitmap_free(allowed);
    crew->policy = "list";
    crew->core_kind = "all";
    crew->pins = true;
    crew->all = crew->most = smaller(crew->plan.count, usable_threads());
    return parsed;
}

bool crew_choose(struct crew *crew, const char *pin, const char *core_kind, struct error *error)
{
    memset(crew, 0, sizeof *crew);
    int policy = PIN_CORES, kind = CORES_PERFORMANCE;
    if (core_kind && !parse_choice("--core-kind", core_kind, core_kinds, &kind, error))
        return false;
    bool listed = pin && !parse_choice("--pin", pin, policies, &policy, error);
    if (core_kind && kind != CORES_ALL && (listed || policy == PIN_NONE))
        return FAIL(error, "--core-kind needs --pin cores, compact or spread");
    if (listed)
        return choose_list(crew, pin, error);

    /* One mechanism binds: OpenMP if the environment says so, unless the command line says more. */
    bool left_to_openmp = openmp_binds() && (policy == PIN_NONE || (!pin && !core_kind));
    crew->pins = !left_to_openmp && policy != PIN_NONE;
    crew->policy = left_to_openmp ? "openmp" : policies[policy];
    if (!crew->pins) {
        policy = PIN_CORES;
        kind = CORES_ALL;
    }
    crew->core_kind = core_kinds[kind];
    if (!placement_plan((enum pin_policy)policy, (enum core_kind)kind, &crew->plan) && crew->pins) {
        if (kind == CORES_EFFICIENCY)
            return FAIL(error, "this process has no efficiency cores to run on");
        return FAIL(error, "hwloc cannot read this machine's topology (try --pin none)");
    }
    crew->most = crew->plan.count ? smaller(crew->plan.count, usable_threads()) : usable_threads();
    crew->all =
        crew->pins && policy != PIN_COMPACT ? smaller(crew->plan.cores, crew->most) : crew->most;
    return true;
}

bool crew_enter(struct crew *crew, int threads, struct error *error)
{
    crew->entered = threads;
    int failures = 0;
#pragma omp parallel num_threads(threads) reduction(+ : failures)
    if (crew->pins) {
        int me = omp_get_thread_num();
        failures += !affinity_pin(crew->plan.cpus[me % crew->plan.count], &crew->saved[me]);
    }
    if (failures == 0)
        return true;
    crew_leave(crew);
    return FAIL(error, "the system refused to pin a thread (try --pin none)");
}

void crew_leave(struct crew *crew)
{
#pragma omp parallel num_threads(crew->entered)
    affinity_restore(&crew->saved[omp_get_thread_num()]);
    if (crew->entered > 1)
        omp_pause_resource_all(omp_pause_soft);
    crew->entered = 0;
}

char *crew_read_back(int threads)
{
    char *text = NULL;
    size_t length;
    FILE *stream = topology_get() ? open_memstream(&text, &length) : NULL;
    if (!stream)
        return NULL;
#pragma omp parallel for num_threads(threads) schedule(static, 1) ordered
    for (int thread = 0; thread < threads; thread++) {
        char list[256] = "?";
        hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
        if (cpus && hwloc_get_cpubind(topology_get(), cpus, HWLOC_CPUBIND_THREAD) == 0)
            hwloc_bitmap_list_snprintf(list, sizeof list, cpus);
        hwloc_bitmap_free(cpus);
#pragma omp ordered
        fprintf(stream, "%s%s", thread ? " " : "", list);
    }
    fclose(stream);
    return text;
}

size_t crew_cache_bytes(const struct crew *crew, int level, int threads)
{
    return topology_cache_total(topology_get(), level, crew->plan.cpus,
                                smaller(threads, crew->plan.count));
}

size_t crew_last_cache_bytes(const struct crew *crew, int threads)
{
    for (int level = 3; level >= 2; level--) {
        size_t bytes = crew_cache_bytes(crew, level, threads);
        if (bytes > 0)
            return bytes;
    }
    return (size_t)64 << 20;
}

static hwloc_obj_t socket_of(int cpu)
{
    hwloc_obj_t thread = hwloc_get_pu_obj_by_os_index(topology_get(), (unsigned)cpu);
    return hwloc_get_ancestor_obj_by_type(topology_get(), HWLOC_OBJ_PACKAGE, thread);
}

bool crew_crosses_socket(const struct crew *crew, int threads)
{
    if (threads >= crew->plan.count)
        return false;
    for (int i = 0; i < threads; i++) {
        if (socket_of(crew->plan.cpus[i]) == socket_of(crew->plan.cpus[threads]))
            return false;
    }
    return true;
}

bool machine_is_numa(void)
{
    return topology_get() && hwloc_get_nbobjs_by_type(topology_get(), HWLOC_OBJ_NUMANODE) > 1;
}

json_t *crew_record(const struct crew *crew)
{
    json_t *cpus = json_array();
    for (int i = 0; crew->pins && i < crew->plan.count; i++)
        json_array_append_new(cpus, json_integer(crew->plan.cpus[i]));
    return json_pack("{ss ss so si}", "policy", crew->policy, "core_kind", crew->core_kind, "cpus",
                     cpus, "all_threads", crew->all);
}
