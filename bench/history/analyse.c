/*
 * Each case is judged once for each environment, on that environment's runs alone. So no step ever
 * compares two machines or two compilers, even where they take turns.
 */
#include "history.h"

#include <stdlib.h>
#include <string.h>

/* With more changes of environment than this, only those to a new one are shown. */
enum { MOST_RETURNS_SHOWN = 10 };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_environment(const void *left, const void *right)
{
    const struct point *a = left, *b = right;
    return a->environment != b->environment ? COMPARE(a->environment, b->environment)
                                            : COMPARE(a->run, b->run);
}

static int by_time(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    return a->to != b->to ? COMPARE(a->to, b->to) : COMPARE(a->kind, b->kind);
}

static double net_loss(const struct history_case *item)
{
    return scale_sign(item->scale) * item->net_change;
}

/* Worse cases, the worst first; then better ones, those that only look odd, and the steady. */
static int by_badness(const void *left, const void *right)
{
    const struct history_case *a = left, *b = right;
    if ((a->net_change == 0) != (b->net_change == 0))
        return a->net_change == 0 ? 1 : -1;
    if (net_loss(a) != net_loss(b))
        return COMPARE(net_loss(b), net_loss(a));
    if (a->changes.count != b->changes.count)
        return COMPARE(b->changes.count, a->changes.count);
    return strverscmp(a->name, b->name);
}

/* The timeline that starts at one of a case's points. */
static struct timeline timeline_at(const struct history_case *item, size_t first)
{
    struct timeline timeline = {.points = &item->points[first]};
    while (first + timeline.count < item->point_count &&
           timeline.points[timeline.count].environment == timeline.points->environment)
        timeline.count++;
    return timeline;
}

/* Returns how many of the case's timelines are long enough to judge. */
static size_t split_into_timelines(const struct history *history, struct history_case *item)
{
    for (size_t i = 0; i < item->point_count; i++)
        item->points[i].environment = history->environments[item->points[i].run].number;
    qsort(item->points, item->point_count, sizeof *item->points, by_environment);
    size_t judged = 0;
    for (size_t first = 0, count = 0; first < item->point_count; first += count) {
        count = timeline_at(item, first).count;
        judged += count >= SHORTEST_TIMELINE;
    }
    return judged;
}

/* Machines that take turns each see the same change. A step lies where their sightings overlap. */
static bool absorb(struct change *kept, const struct change *other)
{
    if (kept->kind != other->kind || kept->size * other->size < 0 || other->from >= kept->to ||
        kept->from >= other->to)
        return false;
    if (kept->kind == CHANGE_DRIFT) {
        *kept = other->to - other->from > kept->to - kept->from ? *other : *kept;
    } else {
        kept->from = other->from > kept->from ? other->from : kept->from;
        kept->to = other->to < kept->to ? other->to : kept->to;
    }
    return true;
}

static void merge_sightings(struct changes *changes)
{
    if (changes->count)
        qsort(changes->items, changes->count, sizeof *changes->items, by_time);
    size_t kept = 0;
    for (size_t i = 0; i < changes->count; i++) {
        size_t same = 0;
        while (same < kept && !absorb(&changes->items[same], &changes->items[i]))
            same++;
        if (same == kept)
            changes->items[kept++] = changes->items[i];
    }
    changes->count = kept;
}

/* The median of all timelines that can be judged. They share a machine, and with it their noise. */
static double typical_correlation(struct history *history, double alpha)
{
    double *correlations = NULL;
    size_t count = 0;
    for (size_t i = 0; i < history->case_count; i++) {
        struct timeline timeline;
        for (size_t first = 0; first < history->cases[i].point_count; first += timeline.count) {
            timeline = timeline_at(&history->cases[i], first);
            timeline.alpha = alpha;
            if (timeline.count >= SHORTEST_TIMELINE)
                POOL_APPEND(&history->pool, correlations, count,
                            changes_correlation(&timeline, &history->pool));
        }
    }
    return count ? stats_median(correlations, count) : 0;
}

static void analyse_case(struct history *history, struct history_case *item, double alpha,
                         double correlation)
{
    struct changes *changes = &item->changes;
    for (size_t first = 0, longest = 0; first < item->point_count;) {
        struct timeline timeline = timeline_at(item, first);
        timeline.alpha = alpha;
        timeline.correlation = correlation;
        size_t known = changes->count;
        double noise = changes_find(&timeline, history->threshold, &history->pool, changes);
        /* Outliers at the end of a timeline are news only if that is the end of the history. */
        if (timeline.points[timeline.count - 1].run + 1 < history->run_count &&
            changes->count > known)
            changes->count -= changes->items[changes->count - 1].kind == CHANGE_UNCONFIRMED;
        if (timeline.count > longest) {
            longest = timeline.count;
            item->noise = noise;
        }
        first += timeline.count;
    }
    merge_sightings(changes);
    for (size_t i = 0; i < changes->count; i++)
        item->net_change +=
            changes->items[i].kind == CHANGE_UNCONFIRMED ? 0 : changes->items[i].size;
}

static const struct point *point_of(const struct history *history, const struct history_case *item,
                                    size_t run)
{
    struct point key = {.run = run, .environment = history->environments[run].number};
    return bsearch(&key, item->points, item->point_count, sizeof key, by_environment);
}

/* The code may have changed at the same run. A case that moved unlike the rest is the only sign. */
static void measure_shifts(const struct history *history, struct environment_change *change,
                           double *shifts)
{
    double worst_loss = -INFINITY;
    size_t count = 0;
    for (size_t i = 0; i < history->case_count; i++) {
        const struct point *before = point_of(history, &history->cases[i], change->run - 1);
        const struct point *after = point_of(history, &history->cases[i], change->run);
        if (!before || !after)
            continue;
        double shift = shifts[count++] = after->level - before->level;
        double loss = scale_sign(history->cases[i].scale) * shift;
        if (loss > worst_loss) {
            worst_loss = loss;
            change->worst = history->cases[i].label;
            change->worst_size = shift;
        }
    }
    change->size = count ? stats_median(shifts, count) : NAN;
}

static void mark_environment_changes(struct history *history)
{
    struct pool *pool = &history->pool;
    const struct environment *environments = history->environments;
    double *shifts = calloc(history->case_count, sizeof *shifts);
    pool->failed |= !shifts;
    for (size_t run = 1; shifts && run < history->run_count; run++) {
        if (environments[run].number == environments[run - 1].number)
            continue;
        struct environment_change change = {
            run, .what = environment_difference(&environments[run - 1], &environments[run], pool)};
        measure_shifts(history, &change, shifts);
        POOL_APPEND(pool, history->environment_changes, history->environment_change_count, change);
    }
    free(shifts);
    for (size_t i = 0; i < history->environment_change_count; i++) {
        struct environment_change *change = &history->environment_changes[i];
        change->shown = history->environment_change_count <= MOST_RETURNS_SHOWN ||
                        environments[change->run].number == change->run;
    }
}

/* A shell puts run10.json before run2.json. Only days are compared, since time zones may differ. */
static void check_order(struct history *history)
{
    for (size_t i = 1; i < history->run_count; i++) {
        const char *before = history->runs[i - 1].date, *date = history->runs[i].date;
        if (before && date && strspn(date, "0123456789") == 4 && strncmp(date, before, 10) < 0) {
            HISTORY_WARN(history,
                         "run %zu (%.10s) is older than run %zu (%.10s): the files are taken in "
                         "the order given, which should be oldest first",
                         i + 1, date, i, before);
            return;
        }
    }
}

static void warn_of_short_cases(struct history *history)
{
    size_t count = 0;
    for (size_t i = 0; i < history->case_count; i++)
        count += isnan(history->cases[i].noise);
    if (count)
        HISTORY_WARN(history,
                     "%zu of %zu cases cannot be judged yet: that takes %d runs with the same "
                     "machine, compiler and library%s",
                     count, history->case_count, SHORTEST_TIMELINE,
                     history->environment_change_count ? " (see --ignore)" : "");
}

bool history_analyse(struct history *history, struct error *error)
{
    if (!history->pool.failed)
        environments_number(history->environments, history->run_count, history->ignored,
                            &history->pool);
    if (history->pool.failed)
        return FAIL(error, "out of memory");
    if (history->case_count == 0)
        return FAIL(error,
                    history->filter.given ? "no case with a valid %s matches --filter"
                                          : "no file holds a valid %s",
                    history_figure_name(history));
    size_t judged = 0;
    for (size_t i = 0; i < history->case_count; i++)
        judged += split_into_timelines(history, &history->cases[i]);
    /* Half for noise that passes for a step, and half for outliers that do. */
    double alpha = HISTORY_ALPHA / 2 / fmax(1, (double)judged);
    double correlation = typical_correlation(history, alpha);
    for (size_t i = 0; i < history->case_count; i++)
        analyse_case(history, &history->cases[i], alpha, correlation);
    qsort(history->cases, history->case_count, sizeof *history->cases, by_badness);
    mark_environment_changes(history);
    check_order(history);
    warn_of_short_cases(history);
    return !history->pool.failed || FAIL(error, "out of memory");
}
