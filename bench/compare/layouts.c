/*
 * Most of what a layout costs comes from where a loop starts in its cache line, and a compiler
 * leaves four places for that. So the layouts take the four in turn, on both sides, and over each
 * four that luck cancels even where the two sides have it at different times:
 *
 *     layout     1    2    3    4
 *     BASE     100  100  112  100
 *     NEW      100  112  100  100      no change, though one layout shows +12%
 *
 * What remains is judged by how the layouts of one alignment differ: the sample is stratified.
 */
#include "layouts.h"

#include "clock.h"

#include <math.h>
#include <stdlib.h>

/* In percent. Layout is not suspected of more. */
static const double LARGEST_EFFECT = 50;

/* A case gets so many samples in each layout, or as many as these seconds allow. */
enum { SAMPLES_EACH = 12 };
static const double SECONDS_EACH = 2;

struct suspect {
    struct measurement *measurement;
    size_t index;                 /* in its group */
    double changes[MOST_LAYOUTS]; /* one for each layout so far */
    int layouts;
    double samples[SAMPLES_EACH]; /* in the latest */
    bool settled;
};

struct suspects {
    struct suspect *items;
    size_t count, open;
};

static struct gate_case *case_of(const struct suspect *suspect)
{
    return measurement_case(suspect->measurement, suspect->index);
}

static struct suspects find_suspects(struct pair *pair, struct measurement *all)
{
    struct suspects suspects = {0};
    for (size_t group = 0; group < pair->group_count; group++) {
        for (size_t i = 0; i < pair->groups[group].count; i++) {
            const struct finding *finding = &measurement_case(&all[group], i)->finding;
            if (finding->verdict == VERDICT_SLOWER &&
                change_percent(fabs(finding->change)) < LARGEST_EFFECT)
                POOL_APPEND(&pair->gate->pool, suspects.items, suspects.count,
                            (struct suspect){&all[group], .index = i});
        }
    }
    suspects.open = suspects.count;
    return suspects;
}

/* Links both sides in a layout. */
static bool relink(struct pair *pair, int layout, struct error *error)
{
    const struct relinker *relinker = &pair->gate->options.relinker;
    struct pool pool = {0};
    bool good = true;
    for (int side = BASE; good && side < SIDES; side++) {
        const struct code_files *own = &pair->programs[side].own;
        const char **files = NULL;
        size_t count = 0;
        for (size_t i = 0; i < own->count; i++)
            POOL_APPEND(&pool, files, count, own->items[i].real);
        POOL_APPEND(&pool, files, count, NULL);
        good = pool.failed ? FAIL(error, "out of memory")
                           : relinker->relink(relinker->context, side, files, layout, error);
    }
    pool_free(&pool);
    return good;
}

static struct run_length length_of(const struct suspect *suspect)
{
    return measurement_deciding_length(suspect->measurement, suspect->index);
}

/* Whether a run for one suspect also gives a sample of another that needs it. */
static bool runs_with(const struct suspect *suspect, const struct suspect *other)
{
    return !other->settled && other->measurement == suspect->measurement &&
           length_of(other).is_long == length_of(suspect).is_long;
}

static bool add_sample(struct suspect *suspect, size_t number, struct error *why)
{
    const struct paired_sample *sample = &suspect->measurement->samples[suspect->index];
    for (int side = BASE; side < SIDES; side++) {
        if (sample->attempts[side].end != ATTEMPT_TIMED)
            return FAIL(why, "%s does not run in another layout: %.300s", side_names[side],
                        sample->attempts[side].why.text);
    }
    suspect->samples[number] = log(sample->values[NEW] / sample->values[BASE]);
    return true;
}

/* Measures a suspect, and those before `end` that run with it. */
static bool measure(struct suspect *first, const struct suspect *end, struct error *why)
{
    double deadline = clock_seconds() + SECONDS_EACH;
    size_t count = 0;
    while (count < SAMPLES_EACH && (!count || clock_seconds() < deadline)) {
        enum run_end run_end = measurement_run(first->measurement, length_of(first), why);
        if (run_end == RUN_FAILED)
            return false;
        for (struct suspect *each = first; run_end == RUN_SAMPLED && each < end; each++) {
            if (runs_with(first, each) && !add_sample(each, count, why))
                return false;
        }
        count += run_end == RUN_SAMPLED;
    }
    for (struct suspect *each = first; each < end; each++) {
        if (runs_with(first, each))
            each->changes[each->layouts++] =
                changes_estimate(&(struct changes){.values = each->samples, .count = count}).value;
    }
    return true;
}

/* The mean over the layouts. With fewer than two of each alignment they count as one stratum. */
static struct estimate mean_change(const double *changes, int count)
{
    int strata = count >= 2 * CODE_ALIGNMENTS ? CODE_ALIGNMENTS : 1;
    double mean = 0, squares = 0;
    for (int stratum = 0; stratum < strata; stratum++) {
        double sum = 0, members = 0;
        for (int i = stratum; i < count; i += strata)
            sum += changes[i], members++;
        for (int i = stratum; i < count; i += strata)
            squares += pow(changes[i] - sum / members, 2);
        mean += sum / members / strata;
    }
    return (struct estimate){mean, sqrt(squares / (count - strata) / count), count - strata};
}

/* Settles a case if the layouts so far are enough, or are the last. */
static void look(struct gate *gate, struct suspect *suspect, int count, bool is_last)
{
    struct gate_case *item = case_of(suspect), over_layouts = *item;
    double threshold = gate->options.threshold, sign = scale_sign(item->scale);
    gate_decide(&over_layouts, judge(mean_change(suspect->changes, count), GATE_ALPHA, threshold));
    bool slower_in_each = true;
    for (int i = 0; i < count; i++)
        slower_in_each &= sign * change_percent(suspect->changes[i]) > threshold;
    bool stands = slower_in_each || over_layouts.finding.verdict == VERDICT_SLOWER;
    suspect->settled = stands || is_last || over_layouts.finding.verdict != VERDICT_INCONCLUSIVE;
    if (suspect->settled && stands) {
        item->note = pool_text(&gate->pool, "confirmed over %d layouts of the code: %+.1f%%", count,
                               change_percent(over_layouts.finding.change));
    } else if (suspect->settled) {
        item->note = pool_text(&gate->pool, "the mean of %d layouts of the code; %+.1f%% as built",
                               count, change_percent(item->finding.change));
        item->finding = over_layouts.finding;
        item->values[NEW] = item->values[BASE] * exp(item->finding.change);
    }
}

static bool try_layouts(struct pair *pair, struct suspects *suspects, struct error *why)
{
    struct gate *gate = pair->gate;
    int most = gate->options.relinker.layouts;
    for (int layout = 1; suspects->open && layout <= most; layout++) {
        gate_progress(gate, "confirming %zu slower case%s in layout %d of at most %d",
                      suspects->open, suspects->open == 1 ? "" : "s", layout, most);
        if (!relink(pair, layout, why))
            return false;
        for (size_t i = 0; i < suspects->count; i++) {
            struct suspect *suspect = &suspects->items[i];
            if (suspect->settled)
                continue;
            if (suspect->layouts < layout &&
                !measure(suspect, suspects->items + suspects->count, why))
                return false;
            if (layout % CODE_ALIGNMENTS == 0 || layout == most)
                look(gate, suspect, layout, layout == most);
            suspects->open -= suspect->settled;
        }
    }
    return true;
}

bool layouts_confirm(struct pair *pair, struct measurement *all, struct error *error)
{
    const struct relinker *relinker = &pair->gate->options.relinker;
    struct suspects suspects = find_suspects(pair, all);
    struct error why = {"--layouts is below 2"};
    if (!relinker->relink)
        error_set(&why, "the programs are already linked (--revisions tries several layouts)");
    bool tries = suspects.count && relinker->relink && relinker->layouts > 1;
    if (suspects.count && !(tries && try_layouts(pair, &suspects, &why)))
        GATE_WARN(pair->gate,
                  "code layout could not be ruled out as the cause of %zu slower case%s: %s",
                  suspects.open, suspects.open == 1 ? "" : "s", why.text);
    return !tries || relink(pair, 0, error);
}
