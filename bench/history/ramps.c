/*
 * A drift seldom lasts exactly as long as the history. A straight line through
 *
 *                 ______
 *               /
 *      ______ /
 *
 * overstates its total by up to a half, or takes part of it for a step. So sloping pieces, alone or
 * together, give way to such a ramp if that pays for its bends.
 */
#include "ramps.h"

#include "sums.h"

#include <math.h>

/* A bend is tried at this many places at most. */
enum { PLACES = 64, SHORTEST_RAMP = 10, MOST_JOINED = 4 };

struct place {
    double run;
    struct sums before;
};

/* Returns how many there are. One more holds the sums of all points. */
static size_t list_places(const struct timeline *timeline, size_t first, size_t last,
                          struct place *places)
{
    size_t count = 0, stride = (last - first) / PLACES + 1;
    struct sums sums = {0};
    for (size_t i = first; i <= last; i++) {
        const struct point *point = &timeline->points[i];
        if ((i - first) % stride == 0 || i == last)
            places[count++] = (struct place){(double)point->run, sums};
        if (!point->outlier)
            sums = sums_with(sums, point);
    }
    places[count].before = sums;
    return count;
}

/* A ramp is a line in the run, once runs outside it count as its nearer end. */
static struct sums clamped(const struct place *from, const struct place *to, const struct sums *all)
{
    struct sums early = from->before, late = sums_between(&to->before, all);
    struct sums ramp = sums_between(&from->before, &to->before);
    double a = from->run, b = to->run;
    return sums_centred((struct sums){all->count, all->weight,
                                      early.weight * a + ramp.x + late.weight * b, all->y,
                                      early.weight * a * a + ramp.xx + late.weight * b * b,
                                      early.y * a + ramp.xy + late.y * b, all->yy});
}

/* Whether a ramp is cheaper than the pieces from `first` to `last`. If so, it is put in `ramp`. */
static bool find_ramp(const struct timeline *timeline, const struct pieces *pieces,
                      const struct piece *first, const struct piece *last, struct piece *ramp)
{
    struct place places[PLACES + 2];
    size_t count = list_places(timeline, first->first, last->last, places);
    struct piece best = {.first = first->first, .last = last->last};
    double bend_price = pieces->variance * log(places[count].before.count); /* Schwarz's */
    /* Cuts are sold back at a loss, since a step that is taken for drift loses its commit. */
    double least = (double)(last - first) * pieces->cut_price / 2 - pieces->slope_price;
    for (const struct piece *piece = first; piece <= last; piece++)
        least += piece->squares + piece->slope_share * pieces->slope_price;
    for (size_t from = 0; from < count; from++) {
        for (size_t to = from + 1; to < count; to++) {
            if (places[to].before.count - places[from].before.count < SHORTEST_RAMP)
                continue;
            struct sums sums = clamped(&places[from], &places[to], &places[count].before);
            double slope = sums.xy / sums.xx;
            double cost =
                squares_around(sums, slope) + bend_price * ((from > 0) + (to + 1 < count));
            if (cost >= least)
                continue;
            least = cost;
            best = piece_through(best.first, best.last, sums, slope, sums.xx);
            best.from = places[from].run;
            best.to = places[to].run;
        }
    }
    if (best.weight > 0)
        *ramp = best;
    return best.weight > 0;
}

/* One flat piece has nothing to bend, and two are a plain step. */
static bool may_be_ramp(const struct piece *first, const struct piece *last)
{
    return last - first >= 2 || first->slope != 0 || last->slope != 0;
}

void ramps_fit(const struct timeline *timeline, struct pieces *pieces)
{
    struct piece *kept = pieces->items, *end = pieces->items + pieces->count;
    for (const struct piece *first = pieces->items, *last; first < end; first = last + 1, kept++) {
        last = end - first > MOST_JOINED ? first + MOST_JOINED - 1 : end - 1;
        while (!may_be_ramp(first, last) || !find_ramp(timeline, pieces, first, last, kept)) {
            if (last == first) {
                *kept = *first;
                break;
            }
            last--;
        }
    }
    pieces->count = (size_t)(kept - pieces->items);
}
