/*
 * Noise shows in the differences of neighbouring runs, of which a step spoils only one. Where the
 * noise changes, the logarithms of their sizes have a step of their own. Circular binary
 * segmentation (Olshen and others) finds those: it cuts out the stretch that differs most from the
 * rest, and goes on in the three parts.
 */
#include "noise.h"

#include "stats.h"

#include <math.h>
#include <stdlib.h>

/* The median of |x| for a standard normal x. */
static const double NORMAL_MEDIAN_SIZE = 0.6744897501960817;

/* The variance of log |x|, and how much more a mean of them varies since neighbours share a run. */
static const double LOG_VARIANCE = 1.23, OVERLAP = 1.4;

/* A stretch stands apart by so many standard errors, and with so many times more or less noise. */
static const double CRITICAL = 5, LEAST_RATIO = 2.5;

/* In differences. Each end of a stretch is tried at so many places at most. */
enum { SHORTEST_STRETCH = 8, PLACES = 256 };

/* A few noisy runs may agree by chance, so so many runs beside a noisier stretch count as its own.
 */
enum { MARGIN = 4 };

/* Difference i is that of points i and i + 1. */
struct differences {
    const struct timeline *timeline;
    double *log_sums; /* of the sizes before each */
    double *scratch;
};

struct stretch {
    size_t start, end;
};

double outlier_reach(size_t runs)
{
    /* One normal run in 1000 is this far off. Differences overlap, so each counts as half. */
    return student_critical(0.0005, (double)runs / 2);
}

static double size_at(const struct timeline *timeline, size_t i)
{
    return fabs(timeline->points[i + 1].value - timeline->points[i].value) / M_SQRT2;
}

/* Puts the sizes of a stretch, without its `hole`, in the scratch memory. Returns their count. */
static size_t list_sizes(const struct differences *differences, struct stretch stretch,
                         struct stretch hole)
{
    size_t count = 0;
    for (size_t i = stretch.start; i < stretch.end; i++) {
        if (i < hole.start || i >= hole.end)
            differences->scratch[count++] = size_at(differences->timeline, i);
    }
    return count;
}

/*
 * Whether small and large differences alike grow or shrink. In a case with two speeds, or with
 * rounded times, either kind alone comes and goes by chance.
 */
static bool noise_differs(const struct differences *differences, struct stretch part,
                          struct stretch whole)
{
    static const double fractions[] = {0.3, 0.8};
    double least = INFINITY, most = 0, *sizes = differences->scratch;
    for (int i = 0; i < 2; i++) {
        double inside =
            stats_quantile(sizes, list_sizes(differences, part, (struct stretch){0}), fractions[i]);
        double outside = stats_quantile(sizes, list_sizes(differences, whole, part), fractions[i]);
        double ratio = fmax(inside, LEAST_NOISE / 4) / fmax(outside, LEAST_NOISE / 4);
        least = fmin(least, ratio), most = fmax(most, ratio);
    }
    return least > LEAST_RATIO || most < 1 / LEAST_RATIO;
}

/* First from the median size, then from the root mean square of those that are not far above it. */
static double noise_in(const struct differences *differences, struct stretch stretch)
{
    double *sizes = differences->scratch, squares = 0;
    size_t count = list_sizes(differences, stretch, (struct stretch){0}), kept = 0;
    double noise = stats_median(sizes, count) / NORMAL_MEDIAN_SIZE;
    for (; kept < count && sizes[kept] <= 3.5 * noise; kept++)
        squares += sizes[kept] * sizes[kept];
    return fmax(sqrt(squares / (double)kept), LEAST_NOISE);
}

/* It leaves no part too short. It is empty if none differs enough. */
static struct stretch most_unlike(const struct differences *differences, struct stretch whole)
{
    const double *sums = differences->log_sums;
    size_t length = whole.end - whole.start, stride = length / PLACES + 1;
    double mean = (sums[whole.end] - sums[whole.start]) / (double)length;
    double variance = 0;
    /* From sizes two apart, which share no run, and which a change of noise leaves alike. */
    for (size_t i = whole.start + 2; i < whole.end; i++)
        variance +=
            pow(sums[i + 1] - sums[i] - sums[i - 1] + sums[i - 2], 2) / (double)(2 * length - 4);
    double most = CRITICAL * CRITICAL * OVERLAP * fmax(variance, LOG_VARIANCE);
    struct stretch best = {0};
    /* One that reaches the end is the rest of one that begins at the start. */
    for (size_t start = whole.start; start < whole.end;
         start += start == whole.start ? SHORTEST_STRETCH : stride) {
        for (size_t end = start + SHORTEST_STRETCH; end + SHORTEST_STRETCH <= whole.end;
             end += stride) {
            double inside = (double)(end - start), excess = sums[end] - sums[start] - inside * mean;
            double squares = excess * excess / (inside * (1 - inside / (double)length));
            if (squares > most) {
                most = squares;
                best = (struct stretch){start, end};
            }
        }
    }
    return best;
}

static void divide(const struct differences *differences, struct stretch whole)
{
    const struct timeline *timeline = differences->timeline;
    if (whole.start == whole.end)
        return;
    struct stretch part = most_unlike(differences, whole);
    if (part.end && noise_differs(differences, part, whole)) {
        divide(differences, (struct stretch){whole.start, part.start});
        divide(differences, part);
        divide(differences, (struct stretch){part.end, whole.end});
        return;
    }
    /* The fewer runs it comes from, the more it may fall short. */
    double noise = noise_in(differences, whole) * outlier_reach(whole.end - whole.start + 1) /
                   outlier_reach(timeline->count);
    for (size_t i = whole.start > MARGIN ? whole.start - MARGIN : 0;
         i <= whole.end + MARGIN && i < timeline->count; i++)
        timeline->points[i].noise = fmax(timeline->points[i].noise, noise);
}

bool noise_find(const struct timeline *timeline)
{
    size_t count = timeline->count;
    double *room = calloc(2 * count, sizeof *room);
    if (!room)
        return false;
    struct differences differences = {timeline, room, room + count};
    for (size_t i = 0; i + 1 < count; i++)
        room[i + 1] = room[i] + log(fmax(size_at(timeline, i), LEAST_NOISE / 2));
    for (size_t i = 0; i < count; i++)
        timeline->points[i].noise = 0;
    divide(&differences, (struct stretch){0, count - 1});
    for (size_t i = 0; i < count; i++)
        timeline->points[i].weight =
            pow(timeline->points[count - 1].noise / timeline->points[i].noise, 2);
    free(room);
    return true;
}
