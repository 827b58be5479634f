#include "evidence.h"

#include <math.h>
#include <stdlib.h>

/* Slices are too short if a few of them miss the long runs' cost or change by these changes, */
enum { FEW = 3 };
static const double FAR_COST = 1.1, FAR_CHANGE = 0.2;

/* or if a verdict would take so many more. It needs an error of about this share of a threshold. */
static const double MANY_SLICES = 50, ERROR_SHARE = 0.4;

/* The median of n normal values is within this many deviations over the root of n, 19 times in 20.
 */
static const double MEDIAN_REACH = 2.5;

/* The slices' share of a case's alpha. The long runs have the rest. */
static const double SLICES_SHARE = 0.75;

bool paired_runs_add(struct paired_runs *runs, const double costs[SIDES])
{
    double count = (double)runs->changes.count + 1;
    for (int side = BASE; side < SIDES; side++) {
        double so_far = count > 1 ? runs->costs[side] : costs[side];
        runs->costs[side] = so_far * pow(costs[side] / so_far, 1 / count);
    }
    return changes_add(&runs->changes, log(costs[NEW] / costs[BASE]));
}

static double median_change(const struct paired_runs *runs)
{
    return runs->changes.count ? stats_median(runs->changes.values, runs->changes.count) : NAN;
}

double evidence_change(const struct evidence *evidence)
{
    return median_change(evidence->long_runs.changes.count ? &evidence->long_runs
                                                           : &evidence->slices);
}

/* ---- Holding slices to long runs ---- */

static bool slices_are_far(const struct evidence *evidence)
{
    const struct paired_runs *slices = &evidence->slices, *long_runs = &evidence->long_runs;
    if (slices->changes.count < FEW || long_runs->changes.count == 0)
        return false;
    /* Where its memory falls can cost one process a third, which says nothing about the slices. */
    return fabs(log(slices->costs[BASE] / long_runs->costs[BASE])) > FAR_COST ||
           fabs(log(slices->costs[NEW] / long_runs->costs[NEW])) > FAR_COST ||
           (long_runs->changes.count > 1 &&
            fabs(median_change(slices) - median_change(long_runs)) > FAR_CHANGE);
}

/*
 * Whether a few long runs differ from the slices by no more than the luck of their processes, which
 * a longer run does not average out. Only scatter that both kinds of run show counts as luck.
 */
static bool long_runs_are_within_luck(const struct evidence *evidence)
{
    const struct changes *long_runs = &evidence->long_runs.changes;
    if (long_runs->count < FEW)
        return false;
    double range = stats_quantile(long_runs->values, long_runs->count, 1) -
                   stats_quantile(long_runs->values, long_runs->count, 0);
    double deviation =
        evidence->of_slices.standard_error * sqrt((double)evidence->slices.changes.judged);
    return fabs(median_change(&evidence->long_runs) - evidence->of_slices.change) <=
           MEDIAN_REACH * fmin(range, deviation) / sqrt((double)long_runs->count);
}

/* A change that both show may be larger in the long runs, or smaller by up to a half. */
static bool long_runs_agree(const struct evidence *evidence, bool slices_can_grow)
{
    double threshold = evidence->standard.threshold;
    double percent = change_percent(median_change(&evidence->long_runs));
    double found = change_percent(evidence->of_slices.change);
    if (evidence->of_slices.verdict != VERDICT_UNCHANGED)
        return found * percent > 0 && fabs(percent) >= fabs(found) / 2;
    if (slices_can_grow && slices_are_far(evidence))
        return false;
    /* One or two might be lucky, so they are held to more. */
    return fabs(percent) <= threshold * (evidence->long_runs.changes.count < FEW ? 1 : RULED_OUT) ||
           long_runs_are_within_luck(evidence);
}

bool evidence_wants_long_run(const struct evidence *evidence)
{
    return evidence->of_slices.verdict != VERDICT_INCONCLUSIVE;
}

bool evidence_slices_mislead(const struct evidence *evidence)
{
    return slices_are_far(evidence) ||
           (evidence_wants_long_run(evidence) && evidence->long_runs.changes.count >= FEW &&
            !long_runs_are_within_luck(evidence));
}

bool evidence_slices_are_noisy(const struct evidence *evidence)
{
    if (evidence_wants_long_run(evidence))
        return false;
    /* An error shrinks with the root of the count. */
    double excess =
        100 * evidence->of_slices.standard_error / (ERROR_SHARE * evidence->standard.threshold);
    return (double)evidence->slices.changes.judged * (excess * excess - 1) > MANY_SLICES;
}

/* ---- Verdicts ---- */

static bool is_due(const struct changes *changes, bool at_end)
{
    return at_end ? changes->count > changes->judged : changes_are_due(changes);
}

struct finding evidence_weigh(struct evidence *evidence, bool slices_can_grow, bool at_end,
                              size_t *samples)
{
    struct changes *slices = &evidence->slices.changes, *long_runs = &evidence->long_runs.changes;
    struct standard standard = evidence->standard;
    if (is_due(slices, at_end))
        evidence->of_slices =
            changes_look(slices, standard, evidence->has_long_runs ? SLICES_SHARE : 1);
    struct finding finding = evidence->of_slices;
    double long_change = median_change(&evidence->long_runs);
    *samples = slices->count;
    if (!evidence->has_long_runs && finding.freedom > 0)
        return finding;
    if (finding.verdict != VERDICT_INCONCLUSIVE && long_runs_agree(evidence, slices_can_grow)) {
        /* The slices' interval knows nothing of what only a long run meets. */
        double beyond =
            fmax(finding.interval.low - long_change, long_change - finding.interval.high);
        evidence->rests_on_long_runs =
            finding.verdict != VERDICT_UNCHANGED && change_percent(beyond) > standard.threshold;
        if (evidence->rests_on_long_runs)
            finding.change = long_change;
        finding.interval.low = fmin(finding.interval.low, long_change);
        finding.interval.high = fmax(finding.interval.high, long_change);
        return finding;
    }
    if (is_due(long_runs, at_end)) {
        struct finding alone = changes_look(long_runs, standard, 1 - SLICES_SHARE);
        if (alone.verdict != VERDICT_INCONCLUSIVE) {
            *samples = long_runs->count;
            evidence->rests_on_long_runs = true;
            return alone;
        }
    }
    if (finding.verdict != VERDICT_INCONCLUSIVE || finding.freedom == 0) {
        finding = finding_untimed(VERDICT_INCONCLUSIVE);
        finding.change = evidence_change(evidence);
    }
    return finding;
}

void evidence_forget_slices(struct evidence *evidence)
{
    changes_clear(&evidence->slices.changes);
    evidence->of_slices = (struct finding){0};
}

void evidence_free(struct evidence *evidence)
{
    free(evidence->slices.changes.values);
    free(evidence->long_runs.changes.values);
}
