/*
 * Outliers come in streaks by chance, and a case with two speeds has long ones. Either makes a
 * segment that stands out from both its neighbours. It stays only if chance is unlikely to have put
 * its runs together.
 */
#include "streaks.h"

#include "noise.h"

#include <math.h>

/* Neighbouring points of one level. */
struct segment {
    size_t start, end;
    double level;
};

struct segmentation {
    const struct timeline *timeline;
    double reach; /* from its level, in its own noise, beyond which a run is an outlier */
};

static void mark_outliers(const struct segmentation *segmentation)
{
    for (size_t i = 0; i < segmentation->timeline->count; i++) {
        struct point *point = &segmentation->timeline->points[i];
        point->outlier = fabs(point->value - point->level) > segmentation->reach * point->noise;
    }
}

/* Past the last point it is empty. */
static struct segment segment_at(const struct timeline *timeline, size_t start)
{
    const struct point *points = timeline->points;
    struct segment segment = {start, start,
                              .level = start < timeline->count ? points[start].level : 0};
    while (segment.end < timeline->count && points[segment.end].level == segment.level)
        segment.end++;
    return segment;
}

/* The runs of a segment that are nearer to its level than to another. */
static double support(const struct timeline *timeline, const struct segment *segment, double other)
{
    double count = 0;
    for (size_t i = segment->start; i < segment->end; i++) {
        double value = timeline->points[i].value;
        count += fabs(value - segment->level) < fabs(value - other);
    }
    return count;
}

/*
 * That so many runs in a row are outliers which cover a good part of a gap. Smaller ones,
 * however common, cannot explain it. Until the timeline shows otherwise, one run in 30 is such an
 * outlier. Where they tend to follow one another, each after the first is that much likelier.
 */
static double streak_chance(const struct timeline *timeline, double gap, double length)
{
    double outliers = 0, followers = 0, previous = 0;
    /* Those at either end have not been seen to come and go, and may be the rest of a drift. */
    size_t start = 0, end = timeline->count;
    while (start < end && timeline->points[start].outlier)
        start++;
    while (start < end && timeline->points[end - 1].outlier)
        end--;
    for (size_t i = start; i < end; i++) {
        const struct point *point = &timeline->points[i];
        double off = point->value - point->level;
        off = point->outlier && fabs(off) > gap / 4 ? off : 0;
        outliers += off != 0;
        followers += off * previous > 0;
        previous = off;
    }
    double first = (outliers + 1) / ((double)timeline->count + 30);
    return first * pow(fmax(first, followers / (outliers + 2)), length - 1);
}

static bool is_empty(const struct segment *segment)
{
    return segment->start == segment->end;
}

static bool is_at(const struct segmentation *segmentation, const struct point *point, double level,
                  double other)
{
    return fabs(point->value - level) <
           fmin(segmentation->reach * point->noise, fabs(point->value - other));
}

/* Whether single runs jump between the two levels, as they do in a case with two speeds. */
static bool levels_mix(const struct segmentation *segmentation, double one, double other)
{
    size_t jumps = 0;
    for (size_t i = 0; i < segmentation->timeline->count; i++) {
        const struct point *point = &segmentation->timeline->points[i];
        bool near_one = fabs(point->level - one) < fabs(point->level - other);
        jumps += point->outlier &&
                 is_at(segmentation, point, near_one ? other : one, near_one ? one : other);
    }
    return jumps >= 2;
}

static double log_choose(double all, double some)
{
    int sign = 0;
    return lgamma_r(all + 1, &sign) - lgamma_r(some + 1, &sign) - lgamma_r(all - some + 1, &sign);
}

/*
 * If the runs of three segments were shuffled, the chance that the middle one would get as many of
 * those at its level as it has. That is the leading term of Fisher's exact test.
 */
static double shuffled_chance(const struct segmentation *segmentation,
                              const struct segment three[3], double other)
{
    const struct segment *segment = &three[1];
    double inside = 0, outside = 0, span = (double)(segment->end - segment->start);
    double all = (double)(three[2].end - three[0].start);
    for (size_t i = three[0].start; i < three[2].end; i++) {
        if (is_at(segmentation, &segmentation->timeline->points[i], segment->level, other))
            *(i >= segment->start && i < segment->end ? &inside : &outside) += 1;
    }
    return exp(log_choose(span, inside) + log_choose(all - span, outside) -
               log_choose(all, inside + outside));
}

/* Whether the middle segment is a streak. If so, `nearer` is the level that it should have. */
static bool is_streak(const struct segmentation *segmentation, const struct segment three[3],
                      double *nearer)
{
    const struct timeline *timeline = segmentation->timeline;
    bool first = is_empty(&three[0]), last = is_empty(&three[2]);
    double level = three[1].level;
    double before = three[first ? 2 : 0].level, after = three[last ? 0 : 2].level;
    if (first && last)
        return false;
    *nearer = fabs(level - before) < fabs(level - after) ? before : after;
    double length = support(timeline, &three[1], *nearer);
    if (length < SHORTEST_LEVEL)
        return true;
    if ((level > before) != (level > after))
        return false;
    double runs = (double)timeline->count, places = first || last ? 2 : runs;
    if (places * streak_chance(timeline, fabs(level - *nearer), length) > timeline->alpha)
        return true;
    /* The segment chose its length too. Near lengths are much alike, so they count by doublings. */
    return levels_mix(segmentation, level, *nearer) &&
           places * log2(runs) * shuffled_chance(segmentation, three, *nearer) > timeline->alpha;
}

/* False if there is none. */
static bool dissolve_shortest_streak(const struct segmentation *segmentation)
{
    const struct timeline *timeline = segmentation->timeline;
    struct segment three[3] = {{0}, segment_at(timeline, 0)}, shortest = {0};
    for (; !is_empty(&three[1]); three[0] = three[1], three[1] = three[2]) {
        three[2] = segment_at(timeline, three[1].end);
        double nearer = 0;
        bool is_shorter =
            is_empty(&shortest) || three[1].end - three[1].start < shortest.end - shortest.start;
        if (is_shorter && is_streak(segmentation, three, &nearer)) {
            shortest = three[1];
            shortest.level = nearer;
        }
    }
    for (size_t i = shortest.start; i < shortest.end; i++)
        timeline->points[i].level = shortest.level;
    return !is_empty(&shortest);
}

void streaks_dissolve(const struct timeline *timeline)
{
    struct segmentation segmentation = {timeline, outlier_reach(timeline->count)};
    do
        mark_outliers(&segmentation);
    while (dissolve_shortest_streak(&segmentation));
}
