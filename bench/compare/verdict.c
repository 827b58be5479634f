/*
 * Looking at an interval after every sample, and stopping once it pleases, would make it miss far
 * more often than it claims. So looks come only at planned counts, each half as large again as the
 * last, and each spends its own share of the case's alpha. Look k, from 0, gets
 *
 *     3 / ((k + 3)(k + 4))  =  1/4, 3/20, 1/10, ...
 *
 * These shares add up to 1, so the error rate holds however large the budget.
 */
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_LOOK = 12, EARLY_FIRST_LOOK = 6 };

/* Dropped at each end: now and then a process is slow throughout, from where its pages fell. */
static const double TRIM = 0.2;

const char *const verdict_names[VERDICT_COUNT] = {
    "inconclusive", "unchanged", "faster", "slower",  "wrong",
    "errored",      "missing",   "new",    "skipped",
};

struct finding finding_untimed(enum verdict verdict)
{
    return (struct finding){verdict, NAN, .interval = {-INFINITY, INFINITY}};
}

struct finding judge(struct estimate change, double alpha, double threshold)
{
    struct finding finding = {VERDICT_INCONCLUSIVE, change.value, stats_interval(change, alpha),
                              change.standard_error, change.freedom};
    double percent = change_percent(change.value);
    double low = change_percent(finding.interval.low);
    double high = change_percent(finding.interval.high);
    if (change.freedom <= 0)
        return finding;
    if (low > 0 && percent > threshold)
        finding.verdict = VERDICT_SLOWER;
    else if (high < 0 && percent < -threshold)
        finding.verdict = VERDICT_FASTER;
    else if (high < RULED_OUT * threshold && low > -RULED_OUT * threshold)
        finding.verdict = VERDICT_UNCHANGED;
    return finding;
}

struct finding judge_case(struct estimate change, struct standard standard, double share)
{
    struct finding alone = judge(change, GATE_ALPHA * share, standard.threshold);
    struct finding shared = judge(change, GATE_ALPHA * share / standard.cases, standard.threshold);
    return shared.verdict == VERDICT_INCONCLUSIVE && alone.verdict == VERDICT_UNCHANGED ? alone
                                                                                        : shared;
}

bool changes_add(struct changes *changes, double change)
{
    double *values = realloc(changes->values, (changes->count + 1) * sizeof *values);
    if (!values)
        return false;
    changes->values = values;
    values[changes->count++] = change;
    return true;
}

void changes_clear(struct changes *changes)
{
    changes->count = changes->judged = 0;
}

bool changes_are_due(const struct changes *changes)
{
    return changes->count >= (changes->costly ? EARLY_FIRST_LOOK : FIRST_LOOK) &&
           2 * changes->count >= 3 * changes->judged;
}

struct estimate changes_estimate(struct changes *changes)
{
    struct estimate change = stats_trimmed_mean(changes->values, changes->count, TRIM);
    if (changes->count < LEAST_SAMPLES)
        change.freedom = 0;
    return change;
}

struct finding changes_look(struct changes *changes, struct standard standard, double share)
{
    share *= 3.0 / ((changes->looks + 3) * (changes->looks + 4));
    changes->looks++;
    changes->judged = changes->count;
    return judge_case(changes_estimate(changes), standard, share);
}
