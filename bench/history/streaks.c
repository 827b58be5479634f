/*
 * Outliers come in streaks by chance, and a case with two speeds has long ones. Either makes a
 * stair that stands out from both its neighbours. It stays only if chance is unlikely to have put
 * its runs together.
 */
#include "streaks.h"

#include "stats.h"

#include <math.h>

/* Neighbouring points of one level. */
struct stair {
    size_t start, end;
    size_t length; /* without its outliers */
    double level;
};

struct staircase {
    const struct timeline *timeline;
    double reach;          /* from its level, beyond which a run is an outlier */
    double outlier_chance; /* until the timeline shows otherwise, 1 in 30 */
};

static void mark_outliers(struct staircase *staircase)
{
    const struct timeline *timeline = staircase->timeline;
    double outliers = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        struct point *point = &timeline->points[i];
        point->outlier = fabs(point->value - point->level) > staircase->reach;
        outliers += point->outlier;
    }
    staircase->outlier_chance = (outliers + 1) / ((double)timeline->count + 30);
}

/* Past the last point it is empty. */
static struct stair stair_at(const struct timeline *timeline, size_t start)
{
    const struct point *points = timeline->points;
    struct stair stair = {start, start, .level = start < timeline->count ? points[start].level : 0};
    for (; stair.end < timeline->count && points[stair.end].level == stair.level; stair.end++)
        stair.length += !points[stair.end].outlier;
    return stair;
}

static bool is_empty(const struct stair *stair)
{
    return stair->start == stair->end;
}

static bool is_at(const struct staircase *staircase, double value, double level, double other)
{
    return fabs(value - level) < fmin(staircase->reach, fabs(value - other));
}

/* Whether single runs jump between the two levels, as they do in a case with two speeds. */
static bool levels_mix(const struct staircase *staircase, double one, double other)
{
    size_t jumps = 0;
    for (size_t i = 0; i < staircase->timeline->count; i++) {
        const struct point *point = &staircase->timeline->points[i];
        bool near_one = fabs(point->level - one) < fabs(point->level - other);
        jumps += point->outlier &&
                 is_at(staircase, point->value, near_one ? other : one, near_one ? one : other);
    }
    return jumps >= 2;
}

static double log_choose(double all, double some)
{
    int sign = 0;
    return lgamma_r(all + 1, &sign) - lgamma_r(some + 1, &sign) - lgamma_r(all - some + 1, &sign);
}

/*
 * If the runs of three stairs were shuffled, the chance that the middle one would get as many of
 * those at its level as it has. That is the leading term of Fisher's exact test.
 */
static double shuffled_chance(const struct staircase *staircase, const struct stair three[3],
                              double other)
{
    const struct stair *stair = &three[1];
    double inside = 0, outside = 0, span = (double)(stair->end - stair->start);
    double all = (double)(three[2].end - three[0].start);
    for (size_t i = three[0].start; i < three[2].end; i++) {
        if (is_at(staircase, staircase->timeline->points[i].value, stair->level, other))
            *(i >= stair->start && i < stair->end ? &inside : &outside) += 1;
    }
    return exp(log_choose(span, inside) + log_choose(all - span, outside) -
               log_choose(all, inside + outside));
}

/* Whether the middle stair is a streak. If so, `nearer` is the level that it should have. */
static bool is_streak(const struct staircase *staircase, const struct stair three[3],
                      double *nearer)
{
    const struct timeline *timeline = staircase->timeline;
    bool first = is_empty(&three[0]), last = is_empty(&three[2]);
    double level = three[1].level;
    double before = three[first ? 2 : 0].level, after = three[last ? 0 : 2].level;
    if ((first && last) || (level > before) != (level > after))
        return false;
    *nearer = fabs(level - before) < fabs(level - after) ? before : after;
    double runs = (double)timeline->count, places = first || last ? 2 : runs;
    if (three[1].length < SHORTEST_LEVEL ||
        places * pow(staircase->outlier_chance, (double)three[1].length) > timeline->alpha)
        return true;
    /* The stair chose its length too. Near lengths are much alike, so they count by doublings. */
    return levels_mix(staircase, level, *nearer) &&
           places * log2(runs) * shuffled_chance(staircase, three, *nearer) > timeline->alpha;
}

/* False if there is none. */
static bool dissolve_shortest_streak(const struct staircase *staircase)
{
    const struct timeline *timeline = staircase->timeline;
    struct stair three[3] = {{0}, stair_at(timeline, 0)}, shortest = {.length = timeline->count};
    for (; !is_empty(&three[1]); three[0] = three[1], three[1] = three[2]) {
        three[2] = stair_at(timeline, three[1].end);
        double nearer = 0;
        if (three[1].length < shortest.length && is_streak(staircase, three, &nearer)) {
            shortest = three[1];
            shortest.level = nearer;
        }
    }
    for (size_t i = shortest.start; i < shortest.end; i++)
        timeline->points[i].level = shortest.level;
    return !is_empty(&shortest);
}

void streaks_dissolve(const struct timeline *timeline, double noise)
{
    /* One normal run in 1000 is this far off. Differences overlap, so each counts as half. */
    double reach = noise * student_critical(0.0005, (double)timeline->count / 2);
    struct staircase staircase = {timeline, .reach = reach};
    do
        mark_outliers(&staircase);
    while (dissolve_shortest_streak(&staircase));
}
