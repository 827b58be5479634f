#include "benchmark_measurement.h"

#include "resources.h"
#include "system_load.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SLICE_GROWTH = 5, LONGEST_SLICE = 0.075;

/* The seconds of a step past which a first look comes early. */
static const double DEAR_SECONDS = 0.15;

static struct gate_case *case_at(const struct measurement *measurement, size_t index)
{
    return &measurement->gate->cases[measurement->selection.first_case + index];
}

static bool is_open(const struct measurement *measurement, size_t index)
{
    return case_at(measurement, index)->finding.verdict == VERDICT_INCONCLUSIVE;
}

/* The first undecided case from `index` on, or the count of cases. */
static size_t next_open(const struct measurement *measurement, size_t index)
{
    while (index < measurement->selection.case_count && !is_open(measurement, index))
        index++;
    return index;
}

#define FOR_OPEN_CASES(index, measurement)                                                         \
    for (size_t index = next_open((measurement), 0);                                               \
         (index) < (measurement)->selection.case_count;                                            \
         (index) = next_open((measurement), (index) + 1))

/*
 * A long run outlasts both brief ones, or a dear first call could swamp it as it did them.
 * Long runs never shrink, or later ones could outvote an earlier one by missing what it met.
 */
static double long_seconds(const struct measurement *measurement)
{
    const struct selection *selection = &measurement->selection;
    double seconds = fmax(measurement->affordable / selection->stretch, selection->seconds);
    return fmin(measurement->bearable, fmax(seconds, measurement->longest));
}

static double foreseen_cost(const struct measurement *measurement, double min_time)
{
    const struct selection *selection = &measurement->selection;
    return selection->seconds + PAIR_COST * (double)selection->case_count * selection->stretch *
                                    fmax(0, min_time - BRIEF_SECONDS);
}

/* ---- Seating ---- */

/* Whether CPU time can stand for the metric, if the benchmark neither waits nor starts threads. */
static bool may_sit_together(const struct measurement *measurement)
{
    const struct gate_options *options = &measurement->gate->options;
    const char *name = case_at(measurement, 0)->name;
    /* These two are the library's own, and it divides them by CPU time. */
    bool by_cpu_time = metric_is_time(options->metric) ||
                       strcmp(options->metric, "items_per_second") == 0 ||
                       strcmp(options->metric, "bytes_per_second") == 0;
    return by_cpu_time && !options->sequential && !strstr(name, "/real_time") &&
           !strstr(name, "/manual_time") &&
           2 * measurement->selection.peak_bytes < memory_available("");
}

static void seat(struct measurement *measurement, enum seating seating)
{
    measurement->seating = seating;
    /* Waking threads takes a while, and beside a dear set-up a longer slice is free. */
    bool longer = seating == SEATED_ANYWHERE || measurement->selection.seconds > DEAR_SECONDS;
    measurement->slice_seconds = BRIEF_SECONDS * (longer ? SLICE_GROWTH : 1);
    FOR_OPEN_CASES (i, measurement) {
        evidence_forget_slices(&measurement->evidence[i]);
        changes_clear(&measurement->evidence[i].long_runs.changes);
    }
}

/* Whether a run that had a core to itself was off it while it was timed. */
static bool waited(const struct measurement *measurement, const struct benchmark_run *run)
{
    const struct wall_times *times = &run->file.times;
    bool off_core = false;
    for (size_t i = 0; i < times->count; i++)
        off_core |= times->benchmarks[i].cpu_share < 1 - measurement->gate->options.threshold / 100;
    return run->slept && off_core;
}

/*
 * The seating that a long run calls for. A need that one has shown may arise only now and then, so
 * it stands. What the survey suggested does not.
 */
static enum seating seating_for(struct measurement *measurement,
                                const struct benchmark_run runs[SIDES])
{
    bool together = measurement->seating == SEATED_TOGETHER;
    if (runs[BASE].used_threads || runs[NEW].used_threads)
        measurement->quietest = SEATED_ANYWHERE;
    else if (together && (runs[BASE].slept || runs[NEW].slept) && !measurement->sleeps_untimed)
        return SEATED_IN_TURN; /* to see whether that was while it was timed */
    else if (together || measurement->quietest != SEATED_TOGETHER)
        return measurement->quietest;
    else if (waited(measurement, &runs[BASE]) || waited(measurement, &runs[NEW]))
        measurement->quietest = SEATED_IN_TURN;
    else
        measurement->sleeps_untimed = runs[BASE].slept || runs[NEW].slept;
    return measurement->quietest;
}

/* Two copies of a program may want the same file or port. */
static bool failed_together(struct measurement *measurement, const struct benchmark_run runs[SIDES])
{
    FOR_OPEN_CASES (i, measurement) {
        for (int side = BASE; side < SIDES; side++) {
            double value = 0;
            const struct gate_case *item = case_at(measurement, i);
            struct attempt attempt = benchmark_run_attempt(&runs[side], item->name, &value);
            if (attempt.end == ATTEMPT_TIMED)
                continue;
            GATE_WARN(measurement->gate,
                      "%s failed in %s when both sides ran at once (%.300s), so "
                      "they took turns",
                      item->name, side_names[side], attempt.why.text);
            return true;
        }
    }
    return false;
}

/* True if the runs show that it must be measured in another way, and so do not count. */
static bool adapt(struct measurement *measurement, const struct benchmark_run runs[SIDES],
                  bool is_long)
{
    /* It stops its timer for most of its time, or reports a time of its own. */
    if (runs[BASE].given_up) {
        measurement->bearable = long_seconds(measurement) / 4;
        return true;
    }
    enum seating seating = measurement->seating;
    if (seating == SEATED_TOGETHER && failed_together(measurement, runs))
        seating = measurement->quietest = SEATED_IN_TURN;
    else if (is_long && !*runs[BASE].failure.text && !*runs[NEW].failure.text)
        seating = seating_for(measurement, runs);
    if (seating == measurement->seating)
        return false;
    seat(measurement, seating);
    return true;
}

/* ---- Steps ---- */

/*
 * A long run that comes first saves slices that would mislead. But where time is short, slices go
 * first and long runs get what is left, unless one may find a quieter seat.
 */
static bool wants_long_run(const struct measurement *measurement)
{
    bool wanted = measurement->seating != measurement->quietest;
    FOR_OPEN_CASES (i, measurement) {
        const struct evidence *evidence = &measurement->evidence[i];
        wanted |= evidence_wants_long_run(evidence) ||
                  (!evidence->long_runs.changes.count &&
                   long_seconds(measurement) >= measurement->bearable);
    }
    return wanted;
}

static bool slices_can_grow(const struct measurement *measurement)
{
    return measurement->slice_seconds * SLICE_GROWTH <=
           fmin(LONGEST_SLICE * 1.01, measurement->bearable);
}

/*
 * Two sides on one core meet the same disturbances. Past the briefest slices, their noise is each
 * process's luck in where its memory falls, which takes more processes and not longer ones.
 */
static bool wants_longer_slices(const struct measurement *measurement,
                                const struct evidence *evidence)
{
    bool is_luck =
        measurement->seating == SEATED_TOGETHER && measurement->slice_seconds > BRIEF_SECONDS;
    return evidence_slices_mislead(evidence) ||
           (!is_luck && evidence_slices_are_noisy(evidence, measurement->gate->options.threshold));
}

static void weigh(const struct measurement *measurement, size_t index, bool at_end)
{
    struct gate *gate = measurement->gate;
    struct gate_case *item = case_at(measurement, index);
    struct evidence *evidence = &measurement->evidence[index];
    struct standard standard = {gate->options.threshold, measurement->alpha,
                                !at_end && slices_can_grow(measurement)};
    struct finding finding = evidence_weigh(evidence, &standard, at_end, &item->samples);
    if (isnan(finding.change))
        return; /* the survey's stands */
    const struct paired_runs *runs =
        evidence->long_runs.changes.count ? &evidence->long_runs : &evidence->slices;
    item->values[BASE] = runs->costs[BASE];
    item->values[NEW] = runs->costs[BASE] * exp(finding.change);
    gate_decide(gate, item, finding);
}

/* False when out of memory. */
static bool record(struct measurement *measurement, const struct benchmark_run runs[SIDES],
                   bool is_long, double cost)
{
    bool too_short = false;
    FOR_OPEN_CASES (i, measurement) {
        struct gate_case *item = case_at(measurement, i);
        struct evidence *evidence = &measurement->evidence[i];
        struct paired_runs *kept = is_long ? &evidence->long_runs : &evidence->slices;
        double costs[SIDES] = {0};
        struct attempt attempts[SIDES] = {
            benchmark_run_attempt(&runs[BASE], item->name, &costs[BASE]),
            benchmark_run_attempt(&runs[NEW], item->name, &costs[NEW])};
        if (!gate_accept(measurement->gate, item, attempts))
            continue;
        kept->changes.dear = is_long || cost > DEAR_SECONDS;
        if (!paired_runs_add(kept, costs))
            return false;
        weigh(measurement, i, false);
        too_short |= is_open(measurement, i) && wants_longer_slices(measurement, evidence);
    }
    if (too_short && slices_can_grow(measurement)) {
        measurement->slice_seconds *= SLICE_GROWTH;
        FOR_OPEN_CASES (i, measurement)
            evidence_forget_slices(&measurement->evidence[i]);
    }
    return true;
}

bool measurement_step(struct measurement *measurement, struct error *error)
{
    const struct selection *selection = &measurement->selection;
    bool is_long = wants_long_run(measurement);
    double seconds = is_long ? long_seconds(measurement) : measurement->slice_seconds;
    struct run_request request = {
        .filter = selection->filter,
        .min_time = seconds < DEFAULT_MIN_TIME ? seconds : 0,
        .seating = measurement->seating,
        .round = selection->first_case + measurement->steps++,
        .timeout = gate_timeout(measurement->gate, BENCHMARK_TIMEOUT),
    };
    if (is_long && measurement->longest == 0 && seconds > BRIEF_SECONDS)
        request.base_limit = 3 * measurement_step_cost(measurement) + 3 * selection->seconds;
    struct benchmark_run runs[SIDES];
    struct system_load load = system_load_read();
    bool good = benchmark_run_both(measurement->gate, &request, runs, error);
    load = system_load_since(&load);
    double cost = load.wall;
    measurement->spent += cost;
    measurement->others_spent += load.busy - load.own;
    for (int side = BASE; side < SIDES; side++)
        measurement->used_threads[side] |= runs[side].used_threads;
    measurement->overrun[is_long] =
        runs[BASE].given_up ? 0 : cost - foreseen_cost(measurement, seconds);
    if (is_long && !runs[BASE].given_up)
        measurement->longest = fmax(measurement->longest, seconds);
    if (good && !adapt(measurement, runs, is_long))
        good = record(measurement, runs, is_long, cost) || FAIL(error, "out of memory");
    benchmark_runs_free(runs);
    return good;
}

bool measurement_lacks_slices(const struct measurement *measurement)
{
    bool lacks = false;
    FOR_OPEN_CASES (i, measurement)
        lacks |= !evidence_wants_long_run(&measurement->evidence[i]);
    return lacks;
}

bool measurement_lacks_long_run(const struct measurement *measurement)
{
    return !isnan(measurement_suspicion(measurement)) &&
           (measurement->longest == 0 || wants_long_run(measurement));
}

double measurement_step_cost(const struct measurement *measurement)
{
    bool is_long = wants_long_run(measurement);
    double seconds = is_long ? long_seconds(measurement) : measurement->slice_seconds;
    return foreseen_cost(measurement, seconds) + fmax(0, measurement->overrun[is_long]);
}

double measurement_suspicion(const struct measurement *measurement)
{
    double worst = NAN, sign = measurement->gate->options.more_is_better ? -1 : 1;
    FOR_OPEN_CASES (i, measurement)
        worst = fmax(worst, sign * case_at(measurement, i)->finding.change);
    return worst;
}

bool measurement_start(struct measurement *measurement, struct gate *gate,
                       const struct selection *selection)
{
    *measurement = (struct measurement){
        .gate = gate,
        .selection = *selection,
        .evidence = calloc(selection->case_count, sizeof *measurement->evidence),
        .alpha = gate_case_alpha(gate),
        .bearable = DEFAULT_MIN_TIME,
    };
    if (!measurement->evidence)
        return false;
    measurement->quietest = may_sit_together(measurement) ? SEATED_TOGETHER : SEATED_IN_TURN;
    seat(measurement, selection->used_threads ? SEATED_ANYWHERE
                      : selection->slept      ? SEATED_IN_TURN
                                              : measurement->quietest);
    return true;
}

bool measurement_was_cramped(const struct measurement *measurement)
{
    double spare_cpus = measurement->gate->plan.count - 1.5;
    return measurement->seating == SEATED_ANYWHERE &&
           fmax(0, measurement->others_spent) > spare_cpus * measurement->spent;
}

/* Threads gain nothing without CPUs, so losing them then costs nothing either. */
static void doubt_lost_threads(const struct measurement *measurement, struct gate_case *item)
{
    enum verdict verdict = item->finding.verdict;
    if ((verdict == VERDICT_UNCHANGED || verdict == VERDICT_FASTER) &&
        measurement->used_threads[BASE] && !measurement->used_threads[NEW] &&
        measurement_was_cramped(measurement)) {
        item->finding.verdict = VERDICT_INCONCLUSIVE;
        item->note =
            "only BASE starts threads, and there was no second CPU free to show their gain";
    }
}

void measurement_finish(struct measurement *measurement)
{
    for (size_t i = 0; measurement->evidence && i < measurement->selection.case_count; i++) {
        struct evidence *evidence = &measurement->evidence[i];
        size_t long_runs = evidence->long_runs.changes.count;
        if (is_open(measurement, i))
            weigh(measurement, i, true);
        if (is_open(measurement, i) && evidence_wants_long_run(evidence) && long_runs > 0)
            case_at(measurement, i)->note = pool_text(
                &measurement->gate->pool, "short runs show %+.1f%%, but %zu long run%s %+.1f%%",
                change_percent(evidence->of_slices.change), long_runs,
                long_runs == 1 ? " shows" : "s show", change_percent(evidence_change(evidence)));
        doubt_lost_threads(measurement, case_at(measurement, i));
        evidence_free(evidence);
    }
    free(measurement->evidence);
    measurement->evidence = NULL;
}
