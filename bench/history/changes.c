#include "changes.h"

#include "levels.h"
#include "ramps.h"

#include <stdlib.h>

enum { NEAR = 12 };

struct report {
    const struct timeline *timeline;
    const struct pieces *pieces;
    double threshold;
    struct pool *pool;
    struct changes *changes;
    struct change drift; /* that is being added up; there is none while `to` is 0 */
};

static bool is_large(const struct report *report, double size)
{
    return fabs(change_percent(size)) >= report->threshold;
}

static void add(struct report *report, struct change change)
{
    if (is_large(report, change.size))
        POOL_APPEND(report->pool, report->changes->items, report->changes->count, change);
}

static void end_drift(struct report *report)
{
    if (report->drift.to)
        add(report, report->drift);
    report->drift = (struct change){0};
}

static void extend_drift(struct report *report, struct change move)
{
    if (!report->drift.to)
        report->drift = (struct change){CHANGE_DRIFT, move.from, .level = move.level};
    report->drift.to = move.to;
    report->drift.size += move.size;
}

/* The variance of the runs around a point, in case the machine was noisier then than usual. */
static double variance_near(const struct report *report, size_t middle)
{
    const struct timeline *timeline = report->timeline;
    double squares = 0, count = 0;
    for (size_t i = middle > NEAR ? middle - NEAR : 0; i < middle + NEAR && i < timeline->count;
         i++) {
        const struct point *point = &timeline->points[i];
        squares += point->outlier ? 0 : point->weight * pow(point->value - point->level, 2);
        count += !point->outlier;
    }
    return fmax(report->pieces->variance, squares / count);
}

/* The variance of the piece's line at a run, over that of a run of weight 1. */
static double leverage(const struct piece *piece, double run)
{
    return 1 / piece->weight + pow(piece_reach(piece, run), 2) / piece->slope_weight;
}

/*
 * Where two pieces meet there is a step if their lines are clearly apart. Otherwise the gap is a
 * bend in a drift, or a step so small that it counts only with others, as drift.
 */
static void report_joint(struct report *report, const struct piece *left, const struct piece *right)
{
    const struct pieces *pieces = report->pieces;
    size_t from = report->timeline->points[left->last].run;
    size_t to = report->timeline->points[right->first].run;
    double middle = (double)(from + to) / 2, level = piece_at(left, middle);
    struct estimate gap = {piece_at(right, middle) - level,
                           sqrt(variance_near(report, right->first) *
                                (leverage(left, middle) + leverage(right, middle))),
                           pieces->freedom};
    struct change change = {CHANGE_STEP, from, to, level, gap.value, stats_interval(gap, 0.05)};
    bool clear = fabs(gap.value) > pieces->critical * gap.standard_error;
    if (clear && is_large(report, gap.value))
        add(report, change);
    else if (clear || left->slope != 0 || right->slope != 0)
        extend_drift(report, change);
}

static void report_slope(struct report *report, const struct piece *piece)
{
    const struct point *first = &report->timeline->points[piece->first];
    const struct point *last = &report->timeline->points[piece->last];
    if (piece->slope == 0)
        return;
    size_t from = (size_t)fmax((double)first->run, piece->from);
    size_t to = (size_t)fmin((double)last->run, piece->to);
    extend_drift(report, (struct change){CHANGE_DRIFT, from, to, first->level,
                                         .size = last->level - first->level});
}

/* The outliers at the very end that lie on the same side as the last. */
static void report_newest(struct report *report)
{
    const struct point *points = report->timeline->points;
    const struct point *last = &points[report->timeline->count - 1], *before = last;
    double total = 0;
    for (; before > points && before->outlier; before--) {
        if ((before->value > before->level) != (last->value > last->level))
            break;
        total += before->value - before->level;
    }
    if (before < last)
        add(report, (struct change){CHANGE_UNCONFIRMED, before->run, before[1].run, last->level,
                                    .size = total / (double)(last - before)});
}

/* A drift ends where the slope turns. */
static void report_pieces(struct report *report)
{
    const struct piece *pieces = report->pieces->items;
    double latest_slope = 0;
    for (size_t i = 0; i < report->pieces->count; i++) {
        if (i > 0)
            report_joint(report, &pieces[i - 1], &pieces[i]);
        if (pieces[i].slope * latest_slope < 0)
            end_drift(report);
        report_slope(report, &pieces[i]);
        latest_slope = pieces[i].slope != 0 ? pieces[i].slope : latest_slope;
    }
    end_drift(report);
    report_newest(report);
}

/* Whether a run is much nearer to one piece than to another. */
static bool belongs_to(const struct point *point, const struct piece *piece,
                       const struct piece *other)
{
    double run = (double)point->run;
    return 2 * fabs(point->value - piece_at(piece, run)) <
           fabs(point->value - piece_at(other, run));
}

/* An outlier between two pieces may miss both, and still show which side of the step it is on. */
static void claim_outliers(const struct timeline *timeline, struct pieces *pieces)
{
    for (struct piece *right = pieces->items + 1; right < pieces->items + pieces->count; right++) {
        struct piece *left = right - 1;
        for (size_t i = left->last + 1; i < right->first; i++) {
            if (belongs_to(&timeline->points[i], left, right))
                left->last = i;
        }
        for (size_t i = right->first - 1; i > left->last; i--) {
            if (belongs_to(&timeline->points[i], right, left))
                right->first = i;
        }
    }
    pieces_set_levels(pieces, timeline);
}

double changes_correlation(const struct timeline *timeline, struct pool *pool)
{
    struct pieces pieces = {0};
    pool->failed |= !levels_find(timeline) || !pieces_fit(timeline, &pieces);
    free(pieces.items);
    return pieces.correlation;
}

double changes_find(const struct timeline *timeline, double threshold, struct pool *pool,
                    struct changes *changes)
{
    if (timeline->count < SHORTEST_TIMELINE) {
        for (size_t i = 0; i < timeline->count; i++)
            timeline->points[i].level = timeline->points[i].value;
        return NAN;
    }
    struct pieces pieces = {0};
    if (levels_find(timeline) && pieces_fit(timeline, &pieces)) {
        ramps_fit(timeline, &pieces);
        claim_outliers(timeline, &pieces);
        report_pieces(&(struct report){timeline, &pieces, threshold, pool, .changes = changes});
    } else {
        pool->failed = true;
    }
    free(pieces.items);
    return pieces.noise;
}
