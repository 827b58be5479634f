#include "run.h"

#include "case_group.h"
#include "clock.h"
#include "fresh_pass.h"
#include "interrupt.h"
#include "roofs.h"
#include "score.h"

#include <math.h>
#include <stdlib.h>

/* Unless the user sets the repetitions, the score takes passes while it can end within a minute. */
enum { SCORE_LEAST_PASSES = 4, SCORE_MOST_PASSES = 40, SCORE_SECONDS = 54 };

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

static bool run_passes(struct run *run, const struct groups *groups, double deadline,
                       struct error *error)
{
    double slowest = 0;
    for (size_t pass = 0; pass < run->timing.passes && !interrupt_seen(); pass++) {
        double started = clock_seconds();
        if (pass >= SCORE_LEAST_PASSES && started + slowest > deadline)
            break;
        run->console.pass = pass + 1;
        if (pass == 0 || !run->pass_command) {
            if (!run_pass(run, groups, pass))
                return false;
        } else {
            console_progress(&run->console, "timing", "in a fresh process");
            if (!fresh_pass_run(run, groups->all, groups->count, pass, error))
                return false;
            slowest = fmax(slowest, clock_seconds() - started);
        }
        results_read_clock(&run->results);
    }
    return true;
}

/* Sets the count of passes, and returns the time after which none may end. */
static double schedule_passes(struct run *run)
{
    struct timing_options *timing = &run->timing;
    bool against_time = run->pass_command && !timing->repetitions;
    if (against_time)
        timing->repetitions = SCORE_MOST_PASSES;
    timing->passes = round_count(timing);
    if (!run->pass_command && timing->passes > DEFAULT_REPETITIONS)
        timing->passes = DEFAULT_REPETITIONS;
    if (timing->order == ORDER_CASE_BY_CASE)
        timing->passes = 1;
    run->console.passes = against_time ? 0 : timing->passes;
    return against_time ? clock_seconds() + SCORE_SECONDS : INFINITY;
}

bool run_plan(struct run *run, const struct plan *plan, struct error *error)
{
    struct results *results = &run->results;
    results->placement = pinning_record(run->pinning);
    for (size_t i = 0; i < plan->left_out_count; i++)
        results_leave_out(results, plan->left_out[i].name, plan->left_out[i].reason);
    warn_of_crowding(run, plan);

    double deadline = schedule_passes(run);
    console_print_head(&run->console, results);
    struct groups groups;
    bool ran = start_groups(&groups, run, plan, error) &&
               (!run->cache_roofs || measure_roofs(run, plan, error)) &&
               run_passes(run, &groups, deadline, error);
    for (size_t i = 0; i < groups.count; i++)
        case_group_report(&groups.all[i]);
    free_groups(&groups);
    results->partial = !ran || interrupt_seen();
    results_finish(results, 1);
    if (run->pass_command && !results->partial)
        score_compute(results);
    console_print_foot(&run->console, results);
    return ran;
}

bool run_one_pass(struct run *run, const struct plan *plan, struct error *error)
{
    struct groups groups = {0};
    bool ran = fresh_pass_timing(&run->timing, error) && start_groups(&groups, run, plan, error) &&
               fresh_pass_serve(run, groups.all, groups.count, error);
    free_groups(&groups);
    return ran;
}
