/*
 * Segmentation under the biweight loss (Fearnhead and Rigaill, "Changepoint detection in the
 * presence of outliers"). It finds the staircase that minimises
 *
 *     sum of min(((value - level) / noise)^2, CAP)  +  penalty * number of changes
 *
 * A run can cost no more than CAP, which is less than the penalty. So however far off one run is,
 * it never pays for a level of its own.
 */
#include "levels.h"

#include "stats.h"
#include "streaks.h"

#include <math.h>
#include <stdlib.h>

static const double CAP = 3 * 3;

/* The median of |x| for a standard normal x. */
static const double NORMAL_MEDIAN_SIZE = 0.6744897501960817;

/*
 * The deviation from run to run. It comes from the differences of neighbours, of which a step
 * spoils only one: first their median, then the root mean square of those that are not far above.
 */
static double noise_of(const struct timeline *timeline, double *sizes)
{
    size_t count = timeline->count - 1;
    for (size_t i = 0; i < count; i++)
        sizes[i] = fabs(timeline->points[i + 1].value - timeline->points[i].value) / M_SQRT2;
    double noise = stats_median(sizes, count) / NORMAL_MEDIAN_SIZE;
    double squares = 0;
    size_t kept = 0;
    for (; kept < count && sizes[kept] <= 3.5 * noise; kept++)
        squares += sizes[kept] * sizes[kept];
    return fmax(sqrt(squares / (double)kept), LEAST_NOISE);
}

/* The best staircase so far among those that end at one level. */
struct ending {
    double level, cost;
    size_t start; /* of its last stair */
};

/* The levels worth trying are the values themselves, a quarter of the noise apart or more. */
static size_t list_levels(const struct timeline *timeline, double noise, double *values,
                          struct ending *endings)
{
    for (size_t i = 0; i < timeline->count; i++)
        values[i] = timeline->points[i].value;
    stats_median(values, timeline->count); /* sorts them */
    size_t count = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        if (count == 0 || values[i] > endings[count - 1].level + noise / 4)
            endings[count++] = (struct ending){.level = values[i]};
    }
    return count;
}

/* At each run, a staircase either stays at its level or leaves the best of all for the penalty. */
static void fit_staircase(const struct timeline *timeline, double noise, struct ending *endings,
                          size_t level_count, struct ending *best)
{
    double penalty = fmax(CAP + 1, 2 * log((double)timeline->count));
    for (size_t i = 0; i < timeline->count; i++) {
        double fresh = i ? best[i - 1].cost + penalty : 0;
        best[i] = (struct ending){.cost = INFINITY};
        for (struct ending *ending = endings; ending < endings + level_count; ending++) {
            if (fresh < ending->cost)
                *ending = (struct ending){ending->level, fresh, i};
            double distance = (timeline->points[i].value - ending->level) / noise;
            ending->cost += distance * distance < CAP ? distance * distance : CAP;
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
    bool good = scratch && endings;
    if (good) {
        double noise = noise_of(timeline, scratch);
        size_t level_count = list_levels(timeline, noise, scratch, endings);
        fit_staircase(timeline, noise, endings, level_count, endings + count);
        streaks_dissolve(timeline, noise);
    }
    free(scratch);
    free(endings);
    return good;
}
