/*
 * Comparing two Google Benchmark programs of any project: sharing the budget among their
 * benchmarks. Each gets an equal part of the time, not of the samples, so that a few slow ones
 * cannot starve the rest. One that looks slower gets a larger part, so that it is named even when
 * the budget is too small to clear the others.
 */
#include "benchmark_measurement.h"
#include "clock.h"
#include "pairs.h"
#include "sampling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The default budget: so much for each selection, or so many surveys, within these bounds. */
static const double SECONDS_EACH = 2.8, SURVEYS = 25;
static const double LEAST_BUDGET = 56, MOST_BUDGET = 270, LEAST_SECONDS_EACH = 0.9;

/* What is kept back from long runs: for each selection that lacks slices, and of the rest. */
static const double SLICES_SECONDS = 1.5, SPARE_SHARE = 0.2;

/* To the very end there is time for so many more: it takes two to outvote an unlucky process. */
static const double SPARE_LONG_RUNS = 4;
static const double SHORTEST_LONG_RUN = 0.02;

static double default_budget(double selections, double survey_seconds)
{
    double wanted = fmax(LEAST_BUDGET, fmax(SECONDS_EACH * selections, SURVEYS * survey_seconds));
    return fmin(wanted, fmax(MOST_BUDGET, LEAST_SECONDS_EACH * selections));
}

/* Shares the seconds that are left among the long runs that are still to come. */
static void afford_long_runs(const struct gate *gate, struct measurement *all, size_t count,
                             double left)
{
    double lack_slices = 0, lack_long_run = 0;
    for (size_t i = 0; i < count; i++) {
        lack_slices += measurement_lacks_slices(&all[i]);
        lack_long_run += measurement_lacks_long_run(&all[i]);
    }
    double seconds = fmax((left - SLICES_SECONDS * lack_slices) * (1 - SPARE_SHARE), left / 4);
    double affordable =
        fmax(SHORTEST_LONG_RUN, seconds / (lack_long_run + SPARE_LONG_RUNS) / PAIR_COST);
    for (size_t i = 0; i < gate->options.argument_count; i++) {
        if (strstr(gate->options.arguments[i], "--benchmark_min_time="))
            affordable = DEFAULT_MIN_TIME;
    }
    for (size_t i = 0; i < count; i++)
        all[i].affordable = affordable;
}

/* The one that is furthest behind its part, of those with a step that ends in time; or NULL. */
static struct measurement *next_in_line(struct measurement *all, size_t count, double left)
{
    struct measurement *next = NULL;
    double least = INFINITY;
    for (struct measurement *each = all; each < all + count; each++) {
        double suspicion = measurement_suspicion(each), cost = measurement_step_cost(each);
        double served = (each->spent + cost) / (1 + 20 * fmin(fmax(suspicion, 0), 0.7));
        if (!isnan(suspicion) && cost < left && served < least) {
            least = served;
            next = each;
        }
    }
    return next;
}

static void warn_about_limits(struct gate *gate, const struct measurement *all, size_t count)
{
    size_t shortened = 0, cramped = 0;
    double shortest = DEFAULT_MIN_TIME;
    for (size_t i = 0; i < count; i++) {
        double longest =
            all[i].longest > 0 ? all[i].longest * all[i].selection.stretch : DEFAULT_MIN_TIME;
        shortened += longest < DEFAULT_MIN_TIME / 3;
        shortest = fmin(shortest, longest);
        cramped += measurement_was_cramped(&all[i]);
    }
    if (shortened)
        GATE_WARN(
            gate,
            "the longest runs of %zu benchmark%s were cut to as little as %.2g s of the usual "
            "%g, so a cost that comes more rarely can be missed; a larger --budget helps",
            shortened, shortened == 1 ? "" : "s", shortest, DEFAULT_MIN_TIME);
    if (cramped)
        GATE_WARN(gate,
                  "some benchmarks start threads, but there is only one CPU%s, so a lost "
                  "speed-up cannot show",
                  gate->plan.count > 1 ? " that other programs leave free" : "");
}

bool compare_benchmark_programs(struct gate *gate, struct error *error)
{
    for (const char *const *variable = gate->environment; variable && *variable; variable++) {
        if (!strchr(*variable, '='))
            GATE_WARN(gate, "%s is kept from the programs: give them arguments after '--' instead",
                      *variable);
    }
    struct survey survey = {0};
    if (!benchmark_survey(gate, &survey, error))
        return false;
    double now = clock_seconds(), budget = gate->options.budget;
    if (budget == 0)
        budget = default_budget((double)survey.count, now - gate->started);
    /* However long the survey took, most of the budget is for measuring. */
    double deadline = fmax(gate->started + budget, now + 0.75 * budget);

    struct measurement *all = calloc(survey.count + 1, sizeof *all);
    bool good = all != NULL;
    for (size_t i = 0; good && i < survey.count; i++)
        good = measurement_start(&all[i], gate, &survey.selections[i]);
    if (!good)
        error_set(error, "out of memory");
    while (good) {
        afford_long_runs(gate, all, survey.count, deadline - clock_seconds());
        struct measurement *next = next_in_line(all, survey.count, deadline - clock_seconds());
        if (!next)
            break;
        gate_progress_undecided(gate, deadline);
        good = measurement_step(next, error);
    }
    for (size_t i = 0; all && i < survey.count; i++)
        measurement_finish(&all[i]);
    if (good) {
        warn_about_limits(gate, all, survey.count);
        gate_note_undecided(gate, budget);
    }
    free(all);
    return good;
}
