#include "pinning.h"

#include "topology.h"
#include "words.h"

#include <ctype.h>
#include <hwloc.h>
#include <omp.h>
#include <stdio.h>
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

static bool choose_list(struct pinning *pinning, const char *list, struct error *error)
{
    hwloc_bitmap_t allowed = allowed_cpus();
    if (!allowed)
        return FAIL(error, "hwloc cannot tell which CPUs this process may use");
    bool parsed = parse_cpu_list(list, allowed, &pinning->plan, error);
    hwloc_bitmap_free(allowed);
    pinning->policy = "list";
    pinning->core_kind = "all";
    pinning->pins = true;
    pinning->all = pinning->most = smaller(pinning->plan.count, usable_threads());
    return parsed;
}

bool pinning_choose(struct pinning *pinning, const char *pin, const char *core_kind,
                    struct error *error)
{
    memset(pinning, 0, sizeof *pinning);
    int policy = PIN_CORES, kind = CORES_PERFORMANCE;
    if (core_kind && !parse_choice("--core-kind", core_kind, core_kinds, &kind, error))
        return false;
    bool listed = pin && !parse_choice("--pin", pin, policies, &policy, error);
    if (core_kind && kind != CORES_ALL && (listed || policy == PIN_NONE))
        return FAIL(error, "--core-kind needs --pin cores, compact or spread");
    if (listed)
        return choose_list(pinning, pin, error);

    /* One mechanism binds: OpenMP if the environment says so, unless the command line says more. */
    bool left_to_openmp = openmp_binds() && (policy == PIN_NONE || (!pin && !core_kind));
    pinning->pins = !left_to_openmp && policy != PIN_NONE;
    pinning->policy = left_to_openmp ? "openmp" : policies[policy];
    if (!pinning->pins) {
        policy = PIN_CORES;
        kind = CORES_ALL;
    }
    pinning->core_kind = core_kinds[kind];
    if (!placement_plan((enum pin_policy)policy, (enum core_kind)kind, &pinning->plan) &&
        pinning->pins) {
        if (kind == CORES_EFFICIENCY)
            return FAIL(error, "this process has no efficiency cores to run on");
        return FAIL(error, "hwloc cannot read this machine's topology (try --pin none)");
    }
    pinning->most =
        pinning->plan.count ? smaller(pinning->plan.count, usable_threads()) : usable_threads();
    pinning->all = pinning->pins && policy != PIN_COMPACT
                       ? smaller(pinning->plan.cores, pinning->most)
                       : pinning->most;
    return true;
}

bool pinning_choose_all(struct pinning *pinning, const char *pin, const char *core_kind,
                        struct error *error)
{
    if (!pinning_choose(pinning, pin, core_kind ? core_kind : "all", error))
        return false;
    pinning->all = pinning->most;
    int *cpus = pinning->plan.cpus;
    const int first =
        core_kind || strcmp(pinning->policy, "list") == 0 ? *cpus : machine_usual_cpu();
    for (int i = 0; i < pinning->plan.count; i++) {
        if (cpus[i] == first)
            cpus[i] = cpus[0], cpus[0] = first;
    }
    return true;
}

int pinning_first_cpu(const struct pinning *pinning)
{
    return pinning->pins ? pinning->plan.cpus[0] : machine_usual_cpu();
}

bool pinning_enter(struct pinning *pinning, int threads, struct error *error)
{
    pinning->entered = threads;
    int failures = 0;
#pragma omp parallel num_threads(threads) reduction(+ : failures)
    if (pinning->pins) {
        int me = omp_get_thread_num();
        failures +=
            !affinity_pin(pinning->plan.cpus[me % pinning->plan.count], &pinning->saved[me]);
    }
    if (failures == 0)
        return true;
    pinning_leave(pinning);
    return FAIL(error, "the system refused to pin a thread (try --pin none)");
}

void pinning_leave(struct pinning *pinning)
{
#pragma omp parallel num_threads(pinning->entered)
    affinity_restore(&pinning->saved[omp_get_thread_num()]);
    if (pinning->entered > 1)
        omp_pause_resource_all(omp_pause_soft);
    pinning->entered = 0;
}

char *pinning_read_back(int threads)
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

size_t pinning_cache_bytes(const struct pinning *pinning, int level, int threads)
{
    return topology_cache_total(topology_get(), level, pinning->plan.cpus,
                                smaller(threads, pinning->plan.count));
}

size_t pinning_last_cache_bytes(const struct pinning *pinning, int threads)
{
    for (int level = 3; level >= 2; level--) {
        size_t bytes = pinning_cache_bytes(pinning, level, threads);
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

bool pinning_crosses_socket(const struct pinning *pinning, int threads)
{
    if (threads >= pinning->plan.count)
        return false;
    for (int i = 0; i < threads; i++) {
        if (socket_of(pinning->plan.cpus[i]) == socket_of(pinning->plan.cpus[threads]))
            return false;
    }
    return true;
}

bool machine_is_numa(void)
{
    return topology_get() && hwloc_get_nbobjs_by_type(topology_get(), HWLOC_OBJ_NUMANODE) > 1;
}

struct placement_record pinning_record(const struct pinning *pinning)
{
    return (struct placement_record){pinning->policy, pinning->core_kind, pinning->plan.cpus,
                                     pinning->pins ? (size_t)pinning->plan.count : 0,
                                     (size_t)pinning->all};
}
