#include "measurement.h"

#include "clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double SLICE_GROWTH = 5, LONGEST_SLICE = 0.075;

/* The seconds of a step past which a first look comes early. */
static const double COSTLY_SECONDS = 0.15;

static bool is_open(const struct measurement *measurement, size_t index)
{
    return measurement_case(measurement, index)->finding.verdict == VERDICT_INCONCLUSIVE;
}

/* The first undecided case from `index` on, or the count of cases. */
static size_t next_open(const struct measurement *measurement, size_t index)
{
    while (index < measurement->group->count && !is_open(measurement, index))
        index++;
    return index;
}

#define FOR_OPEN_CASES(index, measurement)                                                         \
    for (size_t index = next_open((measurement), 0); (index) < (measurement)->group->count;        \
         (index) = next_open((measurement), (index) + 1))

/* ---- The length of the next run ---- */

/*
 * A long run outlasts the overhead, or a costly first call could swamp it as it does a slice. Long
 * runs never shrink, or later ones could outvote an earlier one by missing what it met.
 */
static double long_seconds(const struct measurement *measurement)
{
    const struct case_group *group = measurement->group;
    double seconds = fmax(measurement->affordable / group->cost_factor, group->overhead);
    return fmin(group->full_long_run,
                fmax(seconds, fmax(group->least_long_run, measurement->longest)));
}

/*
 * A long run that comes first saves slices that would mislead. But where time is short, slices go
 * first and long runs get what is left, unless the harness needs one.
 */
static bool wants_long_run(const struct measurement *measurement)
{
    bool wanted = measurement->group->needs_long_run;
    FOR_OPEN_CASES (i, measurement) {
        const struct evidence *evidence = &measurement->evidence[i];
        wanted |= evidence_wants_long_run(evidence) ||
                  (evidence->has_long_runs && !evidence->long_runs.changes.count &&
                   long_seconds(measurement) >= measurement->group->full_long_run);
    }
    return wanted;
}

static struct run_length next_length(const struct measurement *measurement)
{
    bool is_long = wants_long_run(measurement);
    return (struct run_length){is_long ? long_seconds(measurement) : measurement->slice, is_long};
}

static double foreseen_cost(const struct measurement *measurement, struct run_length length)
{
    return measurement->group->overhead + measurement->group->cost_factor * length.seconds;
}

static bool slices_can_grow_to(const struct measurement *measurement, double seconds)
{
    return measurement->slice * SLICE_GROWTH <= seconds * 1.01;
}

static bool wants_longer_slices(const struct measurement *measurement,
                                const struct evidence *evidence)
{
    return (slices_can_grow_to(measurement, LONGEST_SLICE) && evidence_slices_mislead(evidence)) ||
           (slices_can_grow_to(measurement, measurement->group->longest_slice) &&
            evidence_slices_are_noisy(evidence));
}

/* ---- Steps ---- */

static void weigh(const struct measurement *measurement, size_t index, bool at_end)
{
    struct gate_case *item = measurement_case(measurement, index);
    struct evidence *evidence = &measurement->evidence[index];
    bool can_grow = !at_end && slices_can_grow_to(measurement, LONGEST_SLICE);
    struct finding finding = evidence_weigh(evidence, can_grow, at_end, &item->samples);
    if (isnan(finding.change))
        return; /* the harness's first figure stands */
    const struct paired_runs *runs =
        evidence->long_runs.changes.count ? &evidence->long_runs : &evidence->slices;
    item->values[BASE] = runs->costs[BASE];
    item->values[NEW] = runs->costs[BASE] * exp(finding.change);
    gate_decide(item, finding);
}

/* False when out of memory. */
static bool record(struct measurement *measurement, bool is_long, double cost)
{
    bool too_short = false;
    FOR_OPEN_CASES (i, measurement) {
        const struct paired_sample *sample = &measurement->samples[i];
        struct evidence *evidence = &measurement->evidence[i];
        struct paired_runs *kept = is_long ? &evidence->long_runs : &evidence->slices;
        if (!gate_accept(measurement->pair->gate, measurement_case(measurement, i),
                         sample->attempts))
            continue;
        gate_add_peaks(measurement->pair->gate, measurement_case(measurement, i), sample->peaks);
        kept->changes.costly = is_long || cost > COSTLY_SECONDS;
        if (!paired_runs_add(kept, sample->values))
            return false;
        weigh(measurement, i, false);
        too_short |= is_open(measurement, i) && wants_longer_slices(measurement, evidence);
    }
    if (too_short) {
        measurement->slice *= SLICE_GROWTH;
        FOR_OPEN_CASES (i, measurement)
            evidence_forget_slices(&measurement->evidence[i]);
    }
    return true;
}

static void restart(struct measurement *measurement)
{
    measurement->slice = measurement->group->slice;
    FOR_OPEN_CASES (i, measurement) {
        evidence_forget_slices(&measurement->evidence[i]);
        changes_clear(&measurement->evidence[i].long_runs.changes);
    }
}

enum run_end measurement_run(struct measurement *measurement, struct run_length length,
                             struct error *error)
{
    struct pair *pair = measurement->pair;
    memset(measurement->samples, 0, measurement->group->count * sizeof *measurement->samples);
    measurement->group->runs++;
    return pair->harness->run(pair, measurement->group, length, measurement->samples, error);
}

bool measurement_step(struct measurement *measurement, struct error *error)
{
    struct run_length length = next_length(measurement);
    double started = clock_seconds();
    enum run_end end = measurement_run(measurement, length, error);
    double cost = clock_seconds() - started;
    measurement->spent += cost;
    if (end == RUN_RESTARTED)
        restart(measurement);
    if (end != RUN_SAMPLED)
        return end != RUN_FAILED;
    measurement->overrun[length.is_long] = cost - foreseen_cost(measurement, length);
    if (length.is_long)
        measurement->longest = length.seconds;
    return record(measurement, length.is_long, cost) || FAIL(error, "out of memory");
}

/* ---- For the scheduler ---- */

bool measurement_is_undecided(const struct measurement *measurement)
{
    return next_open(measurement, 0) < measurement->group->count;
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
    return measurement_is_undecided(measurement) &&
           (measurement->longest == 0 || wants_long_run(measurement));
}

double measurement_step_cost(const struct measurement *measurement)
{
    struct run_length length = next_length(measurement);
    return foreseen_cost(measurement, length) + fmax(0, measurement->overrun[length.is_long]);
}

double measurement_worst_change(const struct measurement *measurement)
{
    double worst = NAN;
    FOR_OPEN_CASES (i, measurement) {
        const struct gate_case *item = measurement_case(measurement, i);
        worst = fmax(worst, scale_sign(item->scale) * item->finding.change);
    }
    return worst;
}

struct run_length measurement_deciding_length(const struct measurement *measurement, size_t index)
{
    bool is_long = measurement->evidence[index].rests_on_long_runs;
    return (struct run_length){is_long ? measurement->longest : measurement->slice, is_long};
}

bool measurement_start(struct measurement *measurement, struct pair *pair, struct case_group *group)
{
    *measurement = (struct measurement){
        .pair = pair,
        .group = group,
        .evidence = calloc(group->count, sizeof *measurement->evidence),
        .samples = calloc(group->count, sizeof *measurement->samples),
        .slice = group->slice,
    };
    for (size_t i = 0; measurement->evidence && i < group->count; i++)
        measurement->evidence[i] = (struct evidence){.standard = gate_standard(pair->gate),
                                                     .has_long_runs = group->full_long_run > 0};
    return measurement->evidence && measurement->samples;
}

void measurement_conclude(struct measurement *measurement)
{
    FOR_OPEN_CASES (i, measurement) {
        struct evidence *evidence = &measurement->evidence[i];
        size_t long_runs = evidence->long_runs.changes.count;
        weigh(measurement, i, true);
        if (is_open(measurement, i) && evidence_wants_long_run(evidence) && long_runs > 0)
            measurement_case(measurement, i)->note = pool_text(
                &measurement->pair->gate->pool,
                "short runs show %+.1f%%, but %zu long run%s %+.1f%%",
                change_percent(evidence->of_slices.change), long_runs,
                long_runs == 1 ? " shows" : "s show", change_percent(evidence_change(evidence)));
    }
}

void measurement_free(struct measurement *measurement)
{
    for (size_t i = 0; measurement->evidence && i < measurement->group->count; i++)
        evidence_free(&measurement->evidence[i]);
    free(measurement->evidence);
    free(measurement->samples);
}
