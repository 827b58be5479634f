/*
 * Each group gets an equal part of the time, not of the samples, so that a few slow ones cannot
 * starve the rest. One that looks slower gets a larger part, so that it is named even when the
 * budget is too small to clear the others. The groups take turns run by run, so a disturbance of a
 * second touches a few samples of every case rather than all of one.
 */
#include "scheduler.h"

#include "clock.h"
#include "layouts.h"
#include "measurement.h"
#include "profile/explain.h"

#include <math.h>
#include <stdlib.h>

/* The default budget is the harness's, or so many times its listing, within these bounds. */
static const double LISTINGS = 25, MOST_BUDGET = 270, LEAST_SECONDS_EACH = 0.9;

/* What is kept back from long runs: for each group that lacks slices, and of the rest. */
static const double SLICES_SECONDS = 1.5, SPARE_SHARE = 0.2;

/* The most of the budget for one long run of each group. A branchy one often needs several. */
static const double FIRST_LONG_RUNS_SHARE = 0.5;

/* To the very end there is time for so many more: it takes two to outvote an unlucky process. */
static const double SPARE_LONG_RUNS = 4;

/* A group that looks slower gets one more part of the time for each 5%. */
static const double PARTS_FOR_CHANGE = 20, MOST_PARTS = 15;

/* Long runs that are cut to fewer seconds than these draw a warning. */
static const double SHORT_LONG_RUN = 1.0 / 6;

static double default_budget(const struct pair *pair, double listing_seconds)
{
    double groups = (double)pair->group_count;
    double wanted = fmax(pair->harness->least_budget,
                         fmax(pair->harness->budget_each * groups, LISTINGS * listing_seconds));
    double least = listing_seconds;
    for (size_t i = 0; i < pair->group_count; i++)
        least += pair->harness->least_runs * pair->groups[i].slice;
    return fmax(fmin(wanted, fmax(MOST_BUDGET, LEAST_SECONDS_EACH * groups)), ceil(least));
}

/* Shares the seconds that are left among the long runs that are still to come. */
static void afford_long_runs(struct measurement *all, size_t count, double budget, double left)
{
    double lack_slices = 0, lack_long_run = 0;
    for (size_t i = 0; i < count; i++) {
        lack_slices += measurement_lacks_slices(&all[i]);
        lack_long_run += measurement_lacks_long_run(&all[i]);
    }
    double seconds = fmax((left - SLICES_SECONDS * lack_slices) * (1 - SPARE_SHARE), left / 4);
    double affordable = fmin(seconds / (lack_long_run + SPARE_LONG_RUNS),
                             budget * FIRST_LONG_RUNS_SHARE / ((double)count + SPARE_LONG_RUNS));
    for (size_t i = 0; i < count; i++)
        all[i].affordable = affordable;
}

/*
 * The one that is furthest behind its part, of those with a step that ends in time; or NULL. One
 * that has never run goes first, so that no budget hides a wrong answer.
 */
static struct measurement *next_in_line(struct measurement *all, size_t count, double left)
{
    struct measurement *next = NULL;
    double least = INFINITY;
    for (struct measurement *each = all; each < all + count; each++) {
        if (!measurement_is_undecided(each))
            continue;
        double worst = measurement_worst_change(each), cost = measurement_step_cost(each);
        if (isnan(worst) && each->spent == 0)
            return each;
        double served =
            (each->spent + cost) / fmin(1 + PARTS_FOR_CHANGE * fmax(worst, 0), MOST_PARTS);
        if (cost < left && served < least) {
            least = served;
            next = each;
        }
    }
    return next;
}

static bool run_until(struct pair *pair, struct measurement *all, struct error *error)
{
    struct gate *gate = pair->gate;
    /* However long the listing took, most of the budget is for measuring. */
    double deadline = fmax(gate->started + gate->budget, clock_seconds() + 0.75 * gate->budget);
    for (;;) {
        double left = deadline - clock_seconds();
        afford_long_runs(all, pair->group_count, gate->budget, left);
        struct measurement *next = next_in_line(all, pair->group_count, left);
        if (!next)
            return true;
        gate_progress(gate, "%zu of %zu cases undecided, at most %.0f s left",
                      gate_count(gate, VERDICT_INCONCLUSIVE), gate->count, fmax(0, left));
        if (!measurement_step(next, error))
            return false;
    }
}

static void conclude(struct pair *pair, struct measurement *all)
{
    struct gate *gate = pair->gate;
    size_t shortened = 0;
    double shortest = SHORT_LONG_RUN;
    for (size_t i = 0; i < pair->group_count; i++) {
        measurement_conclude(&all[i]);
        if (all[i].longest > 0 && all[i].longest < SHORT_LONG_RUN) {
            shortened++;
            shortest = fmin(shortest, all[i].longest);
        }
    }
    if (shortened)
        GATE_WARN(gate,
                  "the longest runs of %zu benchmark%s were cut to as little as %.2g s, so a cost "
                  "that comes more rarely can be missed; a larger --budget helps",
                  shortened, shortened == 1 ? "" : "s", shortest);
    for (size_t index = 0; index < gate->count; index++) {
        struct gate_case *item = &gate->cases[index];
        if (item->finding.verdict == VERDICT_INCONCLUSIVE && !*item->note)
            item->note =
                pool_text(&gate->pool, "undecided when the --budget of %g s ran out", gate->budget);
    }
}

bool schedule(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    gate->budget = gate->options.budget > 0 ? gate->options.budget
                                            : default_budget(pair, clock_seconds() - gate->started);

    struct measurement *all = calloc(pair->group_count + 1, sizeof *all);
    bool good = all != NULL;
    for (size_t i = 0; good && i < pair->group_count; i++)
        good = measurement_start(&all[i], pair, &pair->groups[i]);
    good = (good || FAIL(error, "out of memory")) && run_until(pair, all, error);
    if (good)
        conclude(pair, all);
    good = good && layouts_confirm(pair, all, error);
    if (good)
        explain_slower_cases(pair, all);
    for (size_t i = 0; all && i < pair->group_count; i++)
        measurement_free(&all[i]);
    free(all);
    return good;
}
