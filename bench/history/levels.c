/*
 * Segmentation under a robust loss (Fearnhead and Rigaill, "Changepoint detection in the presence
 * of outliers"). It finds the segmentation that minimises
 *
 *     sum of loss((value - level) / noise)  +  penalty * number of changes
 *
 * The loss is the square up to CAP, and grows only with the logarithm beyond. So a run that is a
 * little off pays for no level of its own, yet a few that are far off need not agree closely.
 */
#include "levels.h"

#include "noise.h"
#include "stats.h"
#include "streaks.h"

#include <math.h>
#include <stdlib.h>

static const double CAP = 3 * 3;

static double loss(double distance)
{
    double square = distance * distance;
    return square < CAP ? square : CAP + log(square / CAP);
}

/* The best segmentation so far among those that end at one level. */
struct ending {
    double level, cost;
    size_t start; /* of its last segment */
};

/* The levels worth trying are the values themselves, a quarter of the noise apart or more. */
static size_t list_levels(const struct timeline *timeline, double *values, struct ending *endings)
{
    double noise = INFINITY;
    for (size_t i = 0; i < timeline->count; i++) {
        values[i] = timeline->points[i].value;
        noise = fmin(noise, timeline->points[i].noise);
    }
    stats_median(values, timeline->count); /* sorts them */
    size_t count = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        if (count == 0 || values[i] > endings[count - 1].level + noise / 4)
            endings[count++] = (struct ending){.level = values[i]};
    }
    return count;
}

/* At each run, a segmentation either stays at its level or leaves the best of all for the penalty.
 */
static void fit_segmentation(const struct timeline *timeline, struct ending *endings,
                             size_t level_count, struct ending *best)
{
    double penalty = fmax(CAP + 1, 2 * log((double)timeline->count));
    for (size_t i = 0; i < timeline->count; i++) {
        const struct point *point = &timeline->points[i];
        double fresh = i ? best[i - 1].cost + penalty : 0;
        best[i] = (struct ending){.cost = INFINITY};
        for (struct ending *ending = endings; ending < endings + level_count; ending++) {
            if (fresh < ending->cost)
                *ending = (struct ending){ending->level, fresh, i};
            ending->cost += loss((point->value - ending->level) / point->noise);
            if (ending->cost < best[i].cost)
                best[i] = *ending;
        }
    }
    for (size_t end = timeline->count; end > 0; end = best[end - 1].start) {
        for (size_t i = best[end - 1].start; i < end; i++)
            timeline->points[i].level = best[end - 1].level;
    }
}

bool levels_find(const struct timeline *timeline)
{
    size_t count = timeline->count;
    double *scratch = calloc(count, sizeof *scratch);
    struct ending *endings = calloc(2 * count, sizeof *endings);
    bool good = scratch && endings && noise_find(timeline);
    if (good) {
        fit_segmentation(timeline, endings, list_levels(timeline, scratch, endings),
                         endings + count);
        streaks_dissolve(timeline);
    }
    free(scratch);
    free(endings);
    return good;
}
