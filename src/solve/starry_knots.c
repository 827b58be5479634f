/*
 * Where the knots of starry/bounds.h lie, and which lanes hold their bounds. Only the lanes bear on
 * exactness.
 *
 * A chord overstates what a path earns in proportion to the gap that it spans. A path loses in
 * proportion to the square of its distance from the best multiplier. So gaps may grow with that
 * square, and far paths still gain less from the chords than they lose by being far.
 */
#include "starry_bounds.h"

#include <math.h>

/* Knots reach `below` and `above` the guess. At `fine_reach` from it, gaps have grown by 1. */
struct layout {
    size_t gaps;
    int64_t below;
    int64_t above;
    double fine_reach;
};

/*
 * Gaps of a given size take knots in proportion to the root of the stars. A wide board can do with
 * looser bounds, since few of its columns come near the best.
 */
size_t starry_knot_count(int64_t stars, size_t cols, int refinements)
{
    const double wideness = sqrt(fmax((double)cols / 4096, 1));
    const size_t blocks = (size_t)(sqrt((double)stars / wideness) / 80) + 1;
    return min_size(FEWEST_KNOTS * (blocks + (size_t)refinements * divide_up(blocks, 2)),
                    MOST_KNOTS);
}

/* Fills `shifts` outwards from the guess. Returns how many gaps that takes, or one too many. */
static size_t lay_gaps(struct layout layout, int64_t reach, double finest, uint8_t *shifts)
{
    size_t count = 0;
    for (int64_t at = 0; at < reach; at += (int64_t)1 << shifts[count++]) {
        if (count == layout.gaps)
            return count + 1;
        uint8_t shift = 0;
        for (int64_t gap = 1; at + gap < reach; gap *= 2, shift++) {
            const double middle = ((double)at + (double)gap / 2) / layout.fine_reach;
            if ((double)gap * M_SQRT2 > finest + middle * middle)
                break;
        }
        shifts[count] = shift;
    }
    return count;
}

/* Returns about how far apart they are at the guess. Spare knots go on top, with gaps of 1. */
static double place_knots(struct starry_knots *knots, struct layout layout)
{
    uint8_t downwards[MOST_KNOTS], upwards[MOST_KNOTS] = {0};
    double finest = 1;
    size_t under;
    while ((under = lay_gaps(layout, layout.below, finest, downwards)) +
               lay_gaps(layout, layout.above, finest, upwards) >
           layout.gaps)
        finest *= 1.1;
    const size_t over = lay_gaps(layout, layout.above, finest, upwards);

    knots->offsets[under] = 0;
    for (size_t i = under; i-- > 0;) {
        knots->shifts[i] = downwards[under - 1 - i];
        knots->offsets[i] = knots->offsets[i + 1] - ((int64_t)1 << knots->shifts[i]);
    }
    for (size_t i = under; i + 1 < knots->count; i++) {
        knots->shifts[i] = i - under < over ? upwards[i - under] : 0;
        knots->offsets[i + 1] = knots->offsets[i] + ((int64_t)1 << knots->shifts[i]);
    }
    return finest;
}

/*
 * No bound is below what can really be earned, which is negative only at a negative multiplier.
 * None is above that of the last knot, which a row raises by at most a number's worth there, or by
 * the steepest slope and a unit for rounding. With MOST_BOUNDED_ROWS, both ends are within 2^60.
 */
void starry_choose_lanes(struct starry_knots *knots, struct starry_range range, int least_scale,
                         int most_scale)
{
    const int64_t lowest = min_i64(range.first_guess + knots->offsets[0], 0);
    const int64_t highest = range.last_guess + knots->offsets[knots->count - 1];
    const int64_t below_zero = -lowest * range.max_sum;
    for (int scale = least_scale; scale <= most_scale; scale++) {
        const int64_t product = range.largest * max_i64(highest, -lowest) + ((int64_t)1 << scale);
        const int64_t rise = max_i64(starry_units(range.largest * highest, scale),
                                     starry_units(range.max_sum, scale) + 1);
        if (product <= INT32_MAX &&
            starry_units(below_zero, scale) + (int64_t)range.rows * rise <= UINT32_MAX) {
            knots->lane_bytes = sizeof(int32_t), knots->scale = scale;
            knots->zero = INT32_MIN + starry_units(below_zero, scale);
            return;
        }
    }
    knots->lane_bytes = sizeof(int64_t), knots->scale = 0;
    knots->zero = ((int64_t)1 << 52) + below_zero; /* from ORDERED_FLOOR up */
}

/* For checks: by the board's shape, knots that are too near or too few, in each kind of lane. */
static void choose_poor_knots(struct starry_knots *knots, struct starry_range range, size_t shape)
{
    static const struct layout layouts[] = {{15, 1, 2, 100}, {3, 40, 40, 1}, {15, 60, 30, 2}};
    static const int scales[][2] = {{0, 0}, {1, 0}, {0, 0}, {4, 4}};
    place_knots(knots, layouts[shape % 3]);
    starry_choose_lanes(knots, range, scales[shape % 4][0], scales[shape % 4][1]);
}

void starry_choose_knots(const struct starry_sweep *sweep, struct starry_search *search,
                         size_t count, bool rough)
{
    const struct starry_suffix_limits ahead = sweep->limits[sweep->row / LIMITS_SPACING];
    const size_t rows = sweep->board->rows;
    const struct starry_range range = {rows - sweep->row, sweep->largest, ahead.max_sum,
                                       search->guesses[starry_guess_index(sweep->row)],
                                       search->guesses[starry_guess_index(rows)]};
    search->knots.count = count;
    if (sweep->solver->tiny_blocks) {
        choose_poor_knots(&search->knots, range,
                          rows + sweep->board->cols + (size_t)search->rounds);
        return;
    }

    /* Paths that go further than this have lost too much to be saved by a loose bound. */
    const int64_t spare_stars = sweep->limits[0].max_stars + 1 - range.last_guess;
    const struct layout layout = {count - 1, range.last_guess * 2 / 3,
                                  max_i64(spare_stars, ahead.max_stars / 4) / 3,
                                  (rough ? 1.5 : 0.7) * sqrt((double)ahead.max_stars + 1)};
    const double finest = place_knots(&search->knots, layout);
    /* Rounding to a unit may cost about as much as the chords do. */
    starry_choose_lanes(&search->knots, range, 0, ilogb(fmax(finest * sweep->largest / 8, 1)));
}
