#include "cores.h"

const char *const cores_environment[] = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY",
                                         "KMP_AFFINITY", NULL};

bool cores_plan(struct placement *plan, struct error *error)
{
    return placement_plan(PIN_CORES, CORES_PERFORMANCE, plan) ||
           FAIL(error, "cannot find out which CPUs this process may use");
}

const int *cores_for_round(const struct placement *plan, size_t round)
{
    return &plan->cpus[round % (size_t)plan->cores];
}
