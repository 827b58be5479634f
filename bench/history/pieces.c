/*
 * Optimal partitioning (Jackson and others), with cuts allowed where levels.c saw a change. It
 * minimises
 *
 *     sum of squared residuals  +  a price for each cut  +  a price for each slope
 *
 * A price is the variance times the square of a critical t. So a cut or a slope is bought exactly
 * when it passes Student's test, and a step and a drift compete to explain the same rise.
 *
 * A drift that goes on across steps should be paid for once. So the search is repeated with slopes
 * that all pieces may share.
 */
#include "pieces.h"

#include "stats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTEST_SLOPE = 5, SHARED_SLOPES = 8, ROUNDS = 3 };

/* A place where a piece may start. One more stands after the last point. */
struct cut {
    size_t point, point_before; /* no outliers */
    struct sums before;
    /* The cheapest pieces that end here: their cost, and the last of them. */
    double cost;
    size_t start;
    bool own_slope;
};

struct search {
    const struct timeline *timeline;
    struct cut *cuts;
    size_t last_cut;
    const struct pieces *prices;
};

static void list_cuts(struct search *search)
{
    const struct point *points = search->timeline->points;
    struct sums sums = {0};
    size_t count = 0, previous = 0;
    for (size_t i = 0; i < search->timeline->count; i++) {
        if (points[i].outlier)
            continue;
        if (count == 0 || points[i].level != points[previous].level)
            search->cuts[count++] = (struct cut){i, previous, .before = sums};
        sums = sums_with(sums, &points[i]);
        previous = i;
    }
    search->cuts[count] = (struct cut){search->timeline->count, previous, .before = sums};
    search->last_cut = count;
}

static struct sums centred(const struct cut *from, const struct cut *to)
{
    return sums_centred(sums_between(&from->before, &to->before));
}

/* Finds the cheapest pieces, if those that buy no slope of their own have this one. */
static double partition(const struct search *search, double shared_slope)
{
    struct cut *cuts = search->cuts;
    for (size_t end = 1; end <= search->last_cut; end++) {
        cuts[end].cost = INFINITY;
        for (size_t start = 0; start < end; start++) {
            struct sums sums = centred(&cuts[start], &cuts[end]);
            double shared = squares_around(sums, shared_slope), own = INFINITY;
            if (sums.count >= SHORTEST_SLOPE)
                own = squares_around(sums, sums.xy / sums.xx) + search->prices->slope_price;
            double cost =
                cuts[start].cost + search->prices->cut_price + (own < shared ? own : shared);
            if (cost < cuts[end].cost) {
                cuts[end].cost = cost;
                cuts[end].start = start;
                cuts[end].own_slope = own < shared;
            }
        }
    }
    return cuts[search->last_cut].cost + (shared_slope != 0 ? search->prices->slope_price : 0);
}

/* The sums xx and xy of the pieces that share a slope in the latest partition. */
static struct sums sharing(const struct search *search)
{
    struct sums total = {0};
    const struct cut *cuts = search->cuts;
    for (size_t end = search->last_cut; end > 0; end = cuts[end].start) {
        struct sums sums = centred(&cuts[cuts[end].start], &cuts[end]);
        total.xx += cuts[end].own_slope ? 0 : sums.xx;
        total.xy += cuts[end].own_slope ? 0 : sums.xy;
    }
    return total;
}

/* Tries slopes up to `steepest` either way, each refitted to the pieces that it led to. */
static double best_shared_slope(const struct search *search, double steepest)
{
    double best = 0, least = partition(search, 0);
    for (int i = -SHARED_SLOPES; i <= SHARED_SLOPES && search->last_cut > 1; i++) {
        double tried = steepest * (i + 0.5) / SHARED_SLOPES, cost = partition(search, tried);
        struct sums sums = sharing(search);
        double slope = sums.xx > 0 ? sums.xy / sums.xx : tried;
        cost += squares_around(sums, slope) - squares_around(sums, tried);
        if (cost < least) {
            least = cost;
            best = slope;
        }
    }
    return best;
}

/* Turns the latest partition into pieces. */
static void collect(const struct search *search, double shared_slope, struct pieces *pieces)
{
    const struct cut *cuts = search->cuts;
    double shared_weight = shared_slope != 0 ? sharing(search).xx : INFINITY;
    struct piece *room_end = pieces->items + search->last_cut, *piece = room_end;
    pieces->freedom = cuts[search->last_cut].before.count - (shared_slope != 0);
    for (size_t end = search->last_cut; end > 0; end = cuts[end].start) {
        const struct cut *from = &cuts[cuts[end].start], *to = &cuts[end];
        struct sums sums = centred(from, to);
        double slope = to->own_slope ? sums.xy / sums.xx : shared_slope;
        *--piece = piece_through(from->point, to->point_before, sums, slope,
                                 to->own_slope ? sums.xx : shared_weight);
        pieces->freedom -= 1 + to->own_slope;
    }
    pieces->freedom = fmax(1, pieces->freedom);
    pieces->count = (size_t)(room_end - piece);
    memmove(pieces->items, piece, pieces->count * sizeof *piece);
}

void pieces_set_levels(const struct pieces *pieces, const struct timeline *timeline)
{
    const struct piece *piece = pieces->items, *last = piece + pieces->count - 1;
    for (size_t i = 0; i < timeline->count; i++) {
        piece += piece < last && i == piece[1].first;
        timeline->points[i].level = piece_at(piece, (double)timeline->points[i].run);
    }
}

/*
 * A machine that is slow for days makes neighbours err alike. With a correlation r, a long mean
 * then varies (1 + r) / (1 - r) times more. One case tells r only to within 1 / sqrt(runs), so its
 * own counts by what it exceeds that.
 */
static void measure_noise(const struct timeline *timeline, struct pieces *pieces)
{
    pieces_set_levels(pieces, timeline);
    double squares = 0, products = 0, previous = 0, count = 0;
    double stretch_squares = 0, stretch_count = 0, most = 0;
    for (size_t i = 0; i < timeline->count; i++) {
        const struct point *point = &timeline->points[i];
        if (!point->outlier) {
            double residual = (point->value - point->level) * sqrt(point->weight);
            squares += residual * residual, stretch_squares += residual * residual;
            count++, stretch_count++;
            products += residual * previous;
            previous = residual;
        }
        /* The weights are only estimates, so the stretch that they flatter most sets the noise. */
        if (i + 1 == timeline->count || point[1].weight != point->weight) {
            most = fmax(most, stretch_squares / stretch_count);
            stretch_squares = stretch_count = 0;
        }
    }
    pieces->noise = fmax(sqrt(most * count / pieces->freedom), LEAST_NOISE);
    double variance = pieces->noise * pieces->noise, runs = (double)timeline->count;
    double measured = products / fmax(squares, pieces->freedom * LEAST_NOISE * LEAST_NOISE);
    pieces->correlation = measured + (1 + 4 * measured) / runs; /* without its bias */
    double r = fmax(timeline->correlation, measured - 1 / sqrt(runs));
    r = fmin(fmax(r, 0), 0.9);
    pieces->variance = variance * (1 + r) / (1 - r);
}

static double range_of_levels(const struct timeline *timeline)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < timeline->count; i++) {
        low = fmin(low, timeline->points[i].level);
        high = fmax(high, timeline->points[i].level);
    }
    return high - low;
}

/* The noise depends on the pieces, and they on it. So it starts from every cut, and goes round. */
static void fit(struct search *search, struct pieces *pieces)
{
    const struct timeline *timeline = search->timeline;
    double runs = (double)(timeline->points[timeline->count - 1].run - timeline->points[0].run);
    double steepest = 2 * range_of_levels(timeline) / runs;
    double places = fmax(1, (double)timeline->count - SHORTEST_TIMELINE + 1);
    for (size_t end = 1; end <= search->last_cut; end++)
        search->cuts[end].start = end - 1;
    collect(search, 0, pieces);
    measure_noise(timeline, pieces);
    for (int round = 0; round < ROUNDS; round++) {
        double slope_critical = student_critical(timeline->alpha / 2, pieces->freedom);
        pieces->critical = student_critical(timeline->alpha / 2 / places, pieces->freedom);
        pieces->cut_price = pieces->variance * pieces->critical * pieces->critical;
        pieces->slope_price = pieces->variance * slope_critical * slope_critical;
        double shared_slope = best_shared_slope(search, steepest);
        partition(search, shared_slope);
        collect(search, shared_slope, pieces);
        measure_noise(timeline, pieces);
    }
}

bool pieces_fit(const struct timeline *timeline, struct pieces *pieces)
{
    struct search search = {timeline, .prices = pieces,
                            .cuts = calloc(timeline->count + 1, sizeof *search.cuts)};
    *pieces = (struct pieces){.items = calloc(timeline->count, sizeof *pieces->items)};
    bool good = search.cuts && pieces->items;
    if (good) {
        list_cuts(&search);
        fit(&search, pieces);
    }
    free(search.cuts);
    return good;
}
