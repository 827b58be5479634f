/*
 * Two Google Benchmark programs of any project. Each run is of one benchmark, in fresh processes.
 * What the kernel reports of the long runs decides where the two sides are placed.
 */
#include "resources.h"
#include "survey.h"
#include "system_load.h"

#include <math.h>
#include <string.h>

/* What Google Benchmark runs for when it is not told, and the least that a long run is cut to. */
static const double DEFAULT_MIN_TIME = 0.5, LEAST_LONG_RUN = 0.02;

/* A pair of runs takes this many times their min_time, with the rounds that find the iterations. */
static const double PAIR_COST = 3.9;

/* Each of those rounds repeats a benchmark's set-up, and there are up to so many. */
static const double MOST_ROUNDS = 10;

/* The seconds of a survey past which the set-up counts as costly. */
static const double COSTLY_SECONDS = 0.15;

static const double LONGER_SLICE = 0.015, LONGEST_SLICE = 0.075;

static const struct gate_case *case_at(const struct pair *pair, const struct case_group *group,
                                       size_t index)
{
    return &pair->gate->cases[group->first + index];
}

/* Tells the scheduler what follows from the selection as it is now. */
static void describe(const struct pair *pair, struct case_group *group)
{
    const struct selection *selection = group->state;
    group->overhead = selection->survey_seconds;
    group->cost_factor = PAIR_COST * (double)group->count;
    /* Waking threads takes a while, and beside a costly set-up a longer slice is free. */
    bool longer = selection->placement == PLACED_ON_ALL_CORES || group->overhead > COSTLY_SECONDS;
    group->slice = longer ? LONGER_SLICE : BRIEF_SECONDS;
    /*
     * Two sides on one core meet the same disturbances. Past the briefest slices, their noise is
     * each process's luck in where its memory falls, which takes more processes and not longer
     * ones.
     */
    group->longest_slice = selection->placement == PLACED_TOGETHER ? LONGER_SLICE : LONGEST_SLICE;
    group->least_long_run = LEAST_LONG_RUN;
    for (const char *const *word = pair->gate->options.arguments; word && *word; word++) {
        if (strstr(*word, "--benchmark_min_time="))
            group->least_long_run = group->full_long_run;
    }
    group->busy_cpus = selection->placement == PLACED_ON_ALL_CORES ? pair->plan.count : 1;
    group->needs_long_run = selection->placement != selection->quietest;
}

/* ---- Placement ---- */

/* Whether CPU time can stand for the metric, if the benchmark neither waits nor starts threads. */
static bool may_run_together(const struct pair *pair, const struct case_group *group)
{
    const struct gate_options *options = &pair->gate->options;
    const struct selection *selection = group->state;
    const char *name = case_at(pair, group, 0)->name;
    /* These two are the library's own, and it divides them by CPU time. */
    bool by_cpu_time = metric_is_time(options->metric.name) ||
                       strcmp(options->metric.name, "items_per_second") == 0 ||
                       strcmp(options->metric.name, "bytes_per_second") == 0;
    return by_cpu_time && !options->sequential && !strstr(name, "/real_time") &&
           !strstr(name, "/manual_time") && 2 * selection->peak_bytes < memory_available("");
}

/* Whether a run that had a core to itself was off it while it was timed. */
static bool waited(const struct gate *gate, const struct benchmark_run *run)
{
    const struct wall_times *times = &run->file.times;
    bool off_core = false;
    for (size_t i = 0; i < times->count; i++)
        off_core |= times->benchmarks[i].cpu_share < 1 - gate->options.threshold / 100;
    return run->process.slept && off_core;
}

/*
 * The placement that a long run calls for. A need that one has shown may arise only now and then,
 * so it stands. What the survey suggested does not.
 */
static enum pair_placement placement_for(const struct gate *gate, struct selection *selection,
                                         const struct benchmark_run runs[SIDES])
{
    bool together = selection->placement == PLACED_TOGETHER;
    bool slept = runs[BASE].process.slept || runs[NEW].process.slept;
    if (runs[BASE].used_threads || runs[NEW].used_threads)
        selection->quietest = PLACED_ON_ALL_CORES;
    else if (together && slept && !selection->sleeps_untimed)
        return PLACED_IN_TURN; /* to see whether that was while it was timed */
    else if (together || selection->quietest != PLACED_TOGETHER)
        return selection->quietest;
    else if (waited(gate, &runs[BASE]) || waited(gate, &runs[NEW]))
        selection->quietest = PLACED_IN_TURN;
    else
        selection->sleeps_untimed = slept;
    return selection->quietest;
}

/* Two copies of a program may want the same file or port. */
static bool failed_together(const struct pair *pair, const struct case_group *group,
                            const struct paired_sample *samples)
{
    for (size_t i = 0; i < group->count; i++) {
        for (int side = BASE; side < SIDES; side++) {
            const struct attempt *attempt = &samples[i].attempts[side];
            if (attempt->end == ATTEMPT_TIMED || !case_is_timed(case_at(pair, group, i)))
                continue;
            GATE_WARN(pair->gate,
                      "%s failed in %s when both sides ran at once (%.300s), so they took turns",
                      case_at(pair, group, i)->name, side_names[side], attempt->why.text);
            return true;
        }
    }
    return false;
}

/* True if the runs show that it must be measured in another way. */
static bool adapt(const struct pair *pair, const struct case_group *group, bool is_long,
                  const struct benchmark_run runs[SIDES], const struct paired_sample *samples)
{
    struct selection *selection = group->state;
    /* It stops its timer for most of its time, or reports a time of its own. */
    if (runs[BASE].process.given_up) {
        selection->stretch *= 4;
        return true;
    }
    enum pair_placement before = selection->placement;
    if (before == PLACED_TOGETHER && failed_together(pair, group, samples))
        selection->placement = selection->quietest = PLACED_IN_TURN;
    else if (is_long && !*runs[BASE].failure.text && !*runs[NEW].failure.text)
        selection->placement = placement_for(pair->gate, selection, runs);
    return selection->placement != before;
}

/* ---- The harness ---- */

static enum run_end run(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *samples, struct error *error)
{
    struct selection *selection = group->state;
    double min_time = length.seconds / selection->stretch;
    struct benchmark_request request = {selection->filter,
                                        min_time < 0.99 * DEFAULT_MIN_TIME ? min_time : 0,
                                        selection->placement, .core = pair_core(pair, group)};
    if (min_time > 2 * selection->longest_min_time)
        request.base_limit =
            3 * group->cost_factor * length.seconds + MOST_ROUNDS * group->overhead + 0.1;
    struct benchmark_run runs[SIDES];
    struct system_load load = system_load_read();
    bool good = benchmark_run_both(pair, &request, runs, error);
    load = system_load_since(&load);
    selection->spent += load.wall;
    selection->others_spent += load.busy - load.own;
    if (!runs[BASE].process.given_up)
        selection->longest_min_time = fmax(selection->longest_min_time, min_time);
    for (int side = BASE; side < SIDES; side++) {
        selection->used_threads[side] |= runs[side].used_threads;
        for (size_t i = 0; i < group->count; i++) {
            samples[i].attempts[side] = benchmark_run_attempt(
                &runs[side], case_at(pair, group, i)->name, &samples[i].values[side]);
            side_runs_peaks(&runs[BASE].process, &runs[NEW].process, samples[i].peaks);
        }
    }
    bool restarted = good && adapt(pair, group, length.is_long, runs, samples);
    describe(pair, group);
    benchmark_runs_free(runs);
    return !good ? RUN_FAILED : restarted ? RUN_RESTARTED : RUN_SAMPLED;
}

/*
 * The library reports only its last round. Before it come rounds of 1, 10, 100, ... iterations, up
 * to one that takes a tenth of min_time, and the last has 1.4 to 14 times as many as that one.
 */
static double iterations_in_all(const struct benchmark *benchmark)
{
    double threads = fmax(1, benchmark->threads), last = benchmark->iterations / threads;
    bool is_fixed = strstr(benchmark->name, "/iterations:") || last < 2;
    double earlier = is_fixed ? 0 : (pow(10, floor(log10(last / 1.4)) + 1) - 1) / 9;
    return threads * (earlier + last * (double)benchmark->count);
}

static bool profile(struct pair *pair, struct case_group *group, struct profiled_run *profiled,
                    struct error *error)
{
    const struct selection *selection = group->state;
    double seconds = fmin(profiled->length.seconds,
                          (profiled->limit - group->overhead) / group->cost_factor / 2);
    bool together = selection->placement == PLACED_TOGETHER;
    struct benchmark_request request = {selection->filter,
                                        seconds / selection->stretch,
                                        selection->placement,
                                        pair_core(pair, group),
                                        .change = fabs(profiled->item->finding.change),
                                        .timeout = profiled->limit / (together ? 1 : SIDES)};
    if (seconds <= 0)
        return FAIL(error, "its runs are too long to sample: give a larger --profile");
    struct benchmark_run runs[SIDES];
    bool good = benchmark_run_both(pair, &request, runs, error);
    const struct benchmark *base = wall_times_find(&runs[BASE].file.times, profiled->item->name);
    for (int side = BASE; good && side < SIDES; side++) {
        const struct benchmark *found =
            wall_times_find(&runs[side].file.times, profiled->item->name);
        profiled->pids[side] = runs[side].process.pid;
        if (found && base)
            profiled->work[side] =
                iterations_in_all(found) * base->real_time * (together ? base->cpu_share : 1);
        if (runs[side].process.status.end == PROCESS_TIMED_OUT)
            good = FAIL(error, "its runs are too long to sample: give a larger --profile");
        else if (!(profiled->work[side] > 0))
            good = FAIL(error, "%s reported no iterations while it was sampled", side_names[side]);
    }
    benchmark_runs_free(runs);
    return good;
}

static bool list(struct pair *pair, struct error *error)
{
    if (!benchmark_prepare(pair, error) || !benchmark_survey(pair, error))
        return false;
    for (size_t i = 0; i < pair->group_count; i++) {
        struct case_group *group = &pair->groups[i];
        struct selection *selection = group->state;
        selection->quietest = may_run_together(pair, group) ? PLACED_TOGETHER : PLACED_IN_TURN;
        selection->placement = selection->survey_used_threads ? PLACED_ON_ALL_CORES
                               : selection->survey_slept      ? PLACED_IN_TURN
                                                              : selection->quietest;
        group->full_long_run = DEFAULT_MIN_TIME * selection->stretch;
        describe(pair, group);
    }
    return true;
}

/* Whether it starts threads, but had less than about two CPUs for them. */
static bool had_too_few_cpus(const struct pair *pair, const struct selection *selection)
{
    double spare_cpus = pair->plan.count - 1.5;
    return selection->placement == PLACED_ON_ALL_CORES &&
           fmax(0, selection->others_spent) > spare_cpus * selection->spent;
}

/* Threads gain nothing without CPUs, so losing them then costs nothing either. */
static void doubt_lost_threads(struct gate_case *item)
{
    if (item->finding.verdict == VERDICT_UNCHANGED || item->finding.verdict == VERDICT_FASTER) {
        item->finding.verdict = VERDICT_INCONCLUSIVE;
        item->note =
            "only BASE starts threads, and there was no second CPU free to show their gain";
    }
}

static void finish(struct pair *pair)
{
    bool too_few_cpus = false;
    for (size_t index = 0; index < pair->group_count; index++) {
        const struct case_group *group = &pair->groups[index];
        const struct selection *selection = group->state;
        if (!had_too_few_cpus(pair, selection))
            continue;
        too_few_cpus = true;
        bool lost_threads = selection->used_threads[BASE] && !selection->used_threads[NEW];
        for (size_t i = 0; lost_threads && i < group->count; i++)
            doubt_lost_threads(&pair->gate->cases[group->first + i]);
    }
    if (too_few_cpus)
        GATE_WARN(pair->gate,
                  "some benchmarks start threads, but there is only one CPU%s, so a lost speed-up "
                  "cannot be detected",
                  pair->plan.count > 1 ? " that other programs leave free" : "");
}

const struct harness google_harness = {
    .name = "google-benchmark",
    .phrase = "a Google Benchmark program",
    .takes = TAKES_ARGUMENTS | TAKES_CPU_TIME | TAKES_COUNTERS,
    .timeout = 60,
    .least_budget = 56,
    .budget_each = 2.8,
    .recognise = benchmark_recognise,
    .list = list,
    .run = run,
    .profile = profile,
    .finish = finish,
};
