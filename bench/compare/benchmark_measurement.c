/*
 * The gate judges the mean cost of a call in the program's own default run. Such long runs are too
 * dear to take dozens of, and slices, which are cheap, can mislead: a table built on first use
 * swamps them, and a flush every few thousand calls falls outside them. So each does one job.
 *
 *     a long run   shows what the benchmark uses, and so how to seat it, and what a call costs
 *     slices       give the interval; they grow until their cost and change are the long run's
 *
 * A verdict of the slices stands only if the long runs bear it out. Otherwise more long runs
 * follow, until they do, or are enough to decide alone.
 */
#include "benchmark_measurement.h"

#include "clock.h"
#include "resources.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SLICE_GROWTH = 5, LONGEST_SLICE = 0.075;

/* Slices are too short if the first few miss the long run's cost or change by so much, */
enum { FEW_SLICES = 3 };
static const double FAR_COST = 1.1, FAR_CHANGE = 0.2;

/* or if a look finds that a verdict would take so many more. */
static const double MANY_SLICES = 50;

/* The seconds of a step past which a first look comes early. */
static const double DEAR_SECONDS = 0.15;

/* The slices' share of a case's alpha. The long runs have the rest. */
static const double SLICES_SHARE = 0.75;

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

/* The looks that were spent stay spent. */
static void forget_slices(struct measurement *measurement)
{
    FOR_OPEN_CASES (i, measurement) {
        changes_clear(&case_at(measurement, i)->changes);
        measurement->evidence[i].slices = finding_untimed(VERDICT_INCONCLUSIVE);
        measurement->evidence[i].cost_gap = INFINITY;
    }
}

static void seat(struct measurement *measurement, enum seating seating)
{
    measurement->seating = seating;
    /* Waking threads takes a while, and so does a dear set-up: beside it, a longer slice is free.
     */
    measurement->slice_seconds = BRIEF_SECONDS * (seating == SEATED_ANYWHERE ? SLICE_GROWTH : 1);
    while (measurement->slice_seconds < LONGEST_SLICE / 2 &&
           2 * PAIR_COST * SLICE_GROWTH * measurement->slice_seconds <
               measurement->selection.seconds)
        measurement->slice_seconds *= SLICE_GROWTH;
    forget_slices(measurement);
    FOR_OPEN_CASES (i, measurement)
        changes_clear(&measurement->evidence[i].long_runs);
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

/* ---- Verdicts ---- */

static double median_change(const struct changes *changes)
{
    return stats_median(changes->values, changes->count);
}

static bool slices_can_grow(const struct measurement *measurement)
{
    double longer = measurement->slice_seconds * SLICE_GROWTH;
    return longer <= fmin(LONGEST_SLICE * 1.01, measurement->long_seconds);
}

/* Whether the long runs lie more than a threshold outside the slices' interval. */
static bool slices_miss(const struct measurement *measurement, const struct evidence *evidence)
{
    struct interval interval = evidence->slices.interval;
    double change = median_change(&evidence->long_runs);
    return change_percent(fmax(interval.low - change, change - interval.high)) >
           measurement->gate->options.threshold;
}

static bool long_runs_agree(const struct measurement *measurement, const struct evidence *evidence)
{
    const struct finding *slices = &evidence->slices;
    double threshold = measurement->gate->options.threshold;
    double percent = change_percent(median_change(&evidence->long_runs));
    /* One or two might be lucky, so they must not even look slower. */
    if (slices->verdict == VERDICT_UNCHANGED)
        return percent >= -RULED_OUT * threshold &&
               percent <= threshold * (evidence->long_runs.count < 3 ? 1 : RULED_OUT);
    if (slices_miss(measurement, evidence) && slices_can_grow(measurement))
        return false;
    double found = change_percent(slices->change);
    return found * percent > 0 && fabs(found - percent) <= fmax(threshold, fabs(found) / 2);
}

static bool wants_long_run(const struct measurement *measurement)
{
    bool wanted = false;
    FOR_OPEN_CASES (i, measurement) {
        const struct evidence *evidence = &measurement->evidence[i];
        wanted |= !evidence->long_runs.count || evidence->slices.verdict != VERDICT_INCONCLUSIVE;
    }
    return wanted;
}

static void decide(const struct measurement *measurement, struct gate_case *item,
                   struct finding finding, size_t samples)
{
    item->samples = samples;
    item->values[NEW] = item->values[BASE] * exp(finding.change);
    gate_decide(measurement->gate, item, finding);
}

/*
 * Any case can raise a false alarm, so they share that risk. But a slower case passes only by its
 * own mistake, however many others there are, so `unchanged` has the whole risk to itself.
 */
static struct finding look(const struct measurement *measurement, struct changes *changes,
                           double share)
{
    double threshold = measurement->gate->options.threshold;
    struct changes before = *changes;
    struct finding alone = changes_look(&before, GATE_ALPHA * share, threshold);
    struct finding together = changes_look(changes, measurement->alpha * share, threshold);
    return together.verdict == VERDICT_INCONCLUSIVE && alone.verdict == VERDICT_UNCHANGED
               ? alone
               : together;
}

/* Looks at the samples that are due, or at the end at any that are new. */
static void weigh(const struct measurement *measurement, size_t index, bool at_end)
{
    struct gate_case *item = case_at(measurement, index);
    struct evidence *evidence = &measurement->evidence[index];
    struct changes *slices = &item->changes, *long_runs = &evidence->long_runs;
    if (at_end ? slices->count > slices->judged : changes_are_due(slices))
        evidence->slices = look(measurement, slices, SLICES_SHARE);

    struct finding finding = evidence->slices;
    if (finding.verdict != VERDICT_INCONCLUSIVE && long_runs_agree(measurement, evidence)) {
        /* The slices' interval knows nothing of what only a long run meets. */
        if (slices_miss(measurement, evidence))
            finding.change = median_change(long_runs);
        finding.interval.low = fmin(finding.interval.low, median_change(long_runs));
        finding.interval.high = fmax(finding.interval.high, median_change(long_runs));
        decide(measurement, item, finding, slices->count);
    } else if (changes_are_due(long_runs) || (at_end && long_runs->count >= LEAST_SAMPLES &&
                                              long_runs->count > long_runs->judged)) {
        finding = look(measurement, long_runs, 1 - SLICES_SHARE);
        if (finding.verdict != VERDICT_INCONCLUSIVE)
            decide(measurement, item, finding, long_runs->count);
    }
}

static bool slices_are_too_short(const struct measurement *measurement, size_t index)
{
    const struct changes *slices = &case_at(measurement, index)->changes;
    const struct evidence *evidence = &measurement->evidence[index];
    if (evidence->slices.verdict == VERDICT_UNCHANGED)
        return evidence->long_runs.count >= 3;
    if (slices->count < FEW_SLICES)
        return false;
    double change = median_change(&evidence->long_runs),
           miss = fabs(median_change(slices) - change);
    /* Both show a change, and differ only on its size. */
    if (evidence->slices.verdict != VERDICT_INCONCLUSIVE)
        return evidence->long_runs.count >= 3 || miss < fabs(change) / 2;
    if (slices->count == FEW_SLICES)
        return evidence->cost_gap > FAR_COST || miss > FAR_CHANGE;
    /* An error shrinks with the root of the count, and must come to about 0.4 thresholds. */
    double excess =
        100 * evidence->slices.standard_error / (0.4 * measurement->gate->options.threshold);
    return (double)slices->judged * (excess * excess - 1) > MANY_SLICES;
}

/* ---- Steps ---- */

static bool record(struct measurement *measurement, size_t index, const double values[SIDES],
                   bool is_long)
{
    struct gate_case *item = case_at(measurement, index);
    struct evidence *evidence = &measurement->evidence[index];
    struct changes *changes = is_long ? &evidence->long_runs : &item->changes;
    if (is_long && !changes->count)
        memcpy(item->values, values, sizeof item->values);
    if (!is_long)
        evidence->cost_gap =
            fmin(evidence->cost_gap, fmax(fabs(log(values[BASE] / item->values[BASE])),
                                          fabs(log(values[NEW] / item->values[NEW]))));
    changes->dear = is_long || measurement_step_cost(measurement) > DEAR_SECONDS;
    if (!changes_add(changes, log(values[NEW] / values[BASE])))
        return false;
    item->finding.change = median_change(changes);
    return true;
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
        measurement->long_seconds = fmin(measurement->long_seconds, DEFAULT_MIN_TIME) / 4;
        return true;
    }
    enum seating seating = measurement->seating;
    if (seating == SEATED_TOGETHER && failed_together(measurement, runs))
        seating = measurement->quietest = SEATED_IN_TURN;
    else if (is_long && !*runs[BASE].failure.text && !*runs[NEW].failure.text)
        seating = seating_for(measurement, runs);
    measurement->long_steps += is_long;
    if (seating == measurement->seating)
        return false;
    seat(measurement, seating);
    return true;
}

static struct run_request request_for(const struct measurement *measurement, bool is_long)
{
    const struct selection *selection = &measurement->selection;
    double seconds = is_long ? measurement->long_seconds : measurement->slice_seconds;
    struct run_request request = {
        .filter = selection->filter,
        .min_time = seconds < DEFAULT_MIN_TIME ? seconds : 0,
        .seating = measurement->seating,
        .round = selection->first_case + measurement->steps,
        .timeout = gate_timeout(measurement->gate, BENCHMARK_TIMEOUT),
    };
    if (is_long && !measurement->long_steps && seconds > BRIEF_SECONDS)
        request.base_limit = 3 * measurement_step_cost(measurement) + 3 * selection->seconds;
    return request;
}

bool measurement_step(struct measurement *measurement, struct error *error)
{
    bool is_long = wants_long_run(measurement), too_short = false;
    struct run_request request = request_for(measurement, is_long);
    struct benchmark_run runs[SIDES];
    double started = clock_seconds();
    bool good = benchmark_run_both(measurement->gate, &request, runs, error);
    measurement->spent += clock_seconds() - started;
    measurement->steps++;
    bool counts = good && !adapt(measurement, runs, is_long);
    FOR_OPEN_CASES (i, measurement) {
        struct gate_case *item = case_at(measurement, i);
        double values[SIDES] = {0};
        struct attempt attempts[SIDES] = {
            benchmark_run_attempt(&runs[BASE], item->name, &values[BASE]),
            benchmark_run_attempt(&runs[NEW], item->name, &values[NEW])};
        if (!counts || !good || !gate_accept(measurement->gate, item, attempts))
            continue;
        good = record(measurement, i, values, is_long) || FAIL(error, "out of memory");
        if (good)
            weigh(measurement, i, false);
        too_short |= good && is_open(measurement, i) && slices_are_too_short(measurement, i);
    }
    benchmark_runs_free(runs);
    if (too_short && slices_can_grow(measurement)) {
        measurement->slice_seconds *= SLICE_GROWTH;
        forget_slices(measurement);
    }
    return good;
}

double measurement_step_cost(const struct measurement *measurement)
{
    const struct selection *selection = &measurement->selection;
    double seconds = wants_long_run(measurement) ? fmin(measurement->long_seconds, DEFAULT_MIN_TIME)
                                                 : measurement->slice_seconds;
    return selection->seconds +
           PAIR_COST * (double)selection->case_count * fmax(0, seconds - BRIEF_SECONDS);
}

double measurement_suspicion(const struct measurement *measurement)
{
    double worst = NAN, sign = measurement->gate->options.more_is_better ? -1 : 1;
    FOR_OPEN_CASES (i, measurement)
        worst = fmax(worst, sign * case_at(measurement, i)->finding.change);
    return worst;
}

bool measurement_start(struct measurement *measurement, struct gate *gate,
                       const struct selection *selection, double long_seconds)
{
    *measurement = (struct measurement){
        .gate = gate,
        .selection = *selection,
        .evidence = calloc(selection->case_count, sizeof *measurement->evidence),
        .alpha = gate_case_alpha(gate),
        /* If even a brief run takes that long, the program's own costs little more. */
        .long_seconds =
            selection->seconds > PAIR_COST * long_seconds ? DEFAULT_MIN_TIME : long_seconds,
    };
    if (!measurement->evidence)
        return false;
    measurement->quietest = may_sit_together(measurement) ? SEATED_TOGETHER : SEATED_IN_TURN;
    seat(measurement, selection->used_threads ? SEATED_ANYWHERE
                      : selection->slept      ? SEATED_IN_TURN
                                              : measurement->quietest);
    return true;
}

static void leave_open(const struct measurement *measurement, size_t index)
{
    struct gate_case *item = case_at(measurement, index);
    const struct evidence *evidence = &measurement->evidence[index];
    struct finding finding = isnan(evidence->slices.change) ? item->finding : evidence->slices;
    if (finding.verdict != VERDICT_INCONCLUSIVE) {
        item->note = pool_text(&measurement->gate->pool,
                               "short runs show %+.1f%%, but %zu long run%s %+.1f%%",
                               change_percent(finding.change), evidence->long_runs.count,
                               evidence->long_runs.count == 1 ? " shows" : "s show",
                               change_percent(median_change(&evidence->long_runs)));
        finding = finding_untimed(VERDICT_INCONCLUSIVE);
        finding.change = median_change(&evidence->long_runs);
    }
    decide(measurement, item, finding, item->changes.count);
}

void measurement_finish(struct measurement *measurement)
{
    for (size_t i = 0; measurement->evidence && i < measurement->selection.case_count; i++) {
        if (is_open(measurement, i))
            weigh(measurement, i, true);
        if (is_open(measurement, i))
            leave_open(measurement, i);
        free(measurement->evidence[i].long_runs.values);
    }
    free(measurement->evidence);
    measurement->evidence = NULL;
}
