#include "run.h"

#include "case_group.h"
#include "interrupt.h"
#include "roofs.h"

/* Measures the machine's roofs once for each thread count that the plan has. */
static bool measure_roofs(struct run *run, const struct plan *plan, struct error *error)
{
    bool wanted[LODE_MAX_THREADS + 1] = {false};
    for (size_t i = 0; i < plan->count; i++)
        wanted[pinning_threads(plan->pinning, plan->cases[i].threads)] = true;
    for (int threads = 1; threads <= LODE_MAX_THREADS && !interrupt_seen(); threads++) {
        if (!wanted[threads])
            continue;
        char count[32];
        snprintf(count, sizeof count, "%d thread%s", threads, threads > 1 ? "s" : "");
        console_progress(&run->console, "roofs on", count);
        if (!pinning_enter(run->pinning, threads, error))
            return false;
        roofs_measure_all(run, threads);
        pinning_leave(run->pinning);
    }
    return true;
}

static void warn_of_crowding(struct run *run, const struct plan *plan)
{
    int most = 0;
    for (size_t i = 0; i < plan->count; i++)
        most = plan->cases[i].threads > most ? plan->cases[i].threads : most;
    if (most > run->pinning->most)
        RESULTS_WARN(&run->results,
                     "Some rows ask for %d threads where there is room for %d, so they may show "
                     "threads taking turns.",
                     most, run->pinning->most);
}

static bool run_workloads(struct run *run, const struct plan *plan, struct error *error)
{
    for (size_t first = 0, end; first < plan->count && !interrupt_seen(); first = end) {
        end = plan_workload_end(plan, first);
        run->console.done = first;
        if (!case_group_measure(run, plan->cases + first, end - first, error))
            return false;
    }
    return true;
}

bool run_plan(struct run *run, const struct plan *plan, struct error *error)
{
    struct results *results = &run->results;
    results->placement = pinning_record(run->pinning);
    for (size_t i = 0; i < plan->left_out_count; i++)
        results_leave_out(results, plan->left_out[i].name, plan->left_out[i].reason);
    warn_of_crowding(run, plan);

    run->console.total = plan->count;
    console_print_head(&run->console, results);
    bool ran =
        (!run->cache_roofs || measure_roofs(run, plan, error)) && run_workloads(run, plan, error);
    results->partial = !ran || interrupt_seen();
    results_finish(results, 1);
    console_print_foot(&run->console, results);
    return ran;
}
