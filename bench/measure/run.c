#include "run.h"

#include "case_group.h"
#include "interrupt.h"
#include "roofs.h"

#include <stdlib.h>

/* A group for each workload of the plan. */
struct groups {
    struct case_group *all;
    size_t count;
};

static bool start_groups(struct groups *groups, struct run *run, const struct plan *plan,
                         struct error *error)
{
    *groups = (struct groups){calloc(plan->count, sizeof *groups->all), 0};
    bool good = groups->all || FAIL(error, "not enough memory");
    for (size_t first = 0, end; good && first < plan->count; first = end) {
        end = plan_workload_end(plan, first);
        good = case_group_start(&groups->all[groups->count++], run, plan->cases + first,
                                end - first, error);
    }
    return good;
}

static void free_groups(struct groups *groups)
{
    for (size_t i = 0; i < groups->count; i++)
        case_group_free(&groups->all[i]);
    free(groups->all);
}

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

/* The last pass shows each group's rows as soon as it has them. */
static bool run_pass(struct run *run, const struct groups *groups, size_t pass)
{
    for (size_t i = 0; i < groups->count && !interrupt_seen(); i++) {
        if (!case_group_pass(&groups->all[i], pass))
            return false;
        if (pass + 1 == run->timing.passes)
            case_group_report(&groups->all[i]);
    }
    return true;
}

static bool run_passes(struct run *run, const struct groups *groups)
{
    for (size_t pass = 0; pass < run->timing.passes && !interrupt_seen(); pass++) {
        run->console.pass = pass + 1;
        if (!run_pass(run, groups, pass))
            return false;
        results_read_clock(&run->results);
    }
    return true;
}

bool run_plan(struct run *run, const struct plan *plan, struct error *error)
{
    struct timing_options *timing = &run->timing;
    run->console.passes = timing->passes = timing->order == ORDER_CASE_BY_CASE
                                               ? 1
                                               : min_size(round_count(timing), DEFAULT_REPETITIONS);
    struct groups groups;
    bool ran = start_groups(&groups, run, plan, error) &&
               (!run->cache_roofs || measure_roofs(run, plan, error)) && run_passes(run, &groups);
    for (size_t i = 0; i < groups.count; i++)
        case_group_report(&groups.all[i]);
    free_groups(&groups);
    run->results.partial = !ran || interrupt_seen();
    return ran;
}
