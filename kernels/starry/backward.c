/*
 * The backward pass, which computes the bounds of bounds.h from the last row up. Lanes are knots.
 *
 * If the guess rises across a row, a star takes a path from a knot to the same knot, and a number
 * leaves it one short. If the guess stays, a number keeps to the knot, and a star takes it one
 * past. One short or one past, the bound is read from the chord to the knot beside, rounded up.
 *
 * Bounds never fall from one knot to the next, so their differences can be shifted as unsigned.
 */
#include "bounds.h"
#include "squares.h"

enum { BLOCK_KNOTS = BLOCK_BYTES / sizeof(lane), VECTORS = BLOCK_KNOTS / LANES };

/* Some knots of one column. */
struct block {
    lanes vectors[VECTORS];
};

/* How one block of knots crosses one row. */
struct crossing {
    struct block gains[LODE_STAR + 1]; /* by square */
    struct block shifts;               /* of the chords; all the bits where there is none */
    struct block multipliers;
};

/* Some columns of bounds, from `first` on. */
struct line {
    lane *lanes;
    size_t first;
};

/* Rounded up to whole units. Half the lane's range lifts a negative product while it is shifted. */
static inline void set_gain(struct crossing *crossing, size_t number, int scale)
{
    const unsigned_lane lift = (unsigned_lane)LANE_MIN, unit = (unsigned_lane)1 << scale;
    UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        const lanes product = crossing->multipliers.vectors[i] * lanes_of((int64_t)number);
        crossing->gains[number].vectors[i] =
            ((product + (lift + unit - 1)) >> scale) - (lift >> scale);
    }
}

/* The bounds before a square, given those after it. The next knot is one lane on. */
SPECIALISED struct block cross(const struct crossing *crossing, struct block shifts,
                               const lane *after, size_t square, bool rises)
{
    static const uint8_t is_star[LODE_STAR + 1] = {[LODE_STAR] = 1};
    size_t past = is_star[square];
    OPAQUE(past);
    const lane *beside = after - rises + past;
    struct block before;
    UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        const lanes knot = lanes_load_once(after + i * LANES);
        const lanes other = lanes_load(beside + i * LANES);
        const lanes chord = rises ? knot - lanes_shift_out(knot - other, shifts.vectors[i])
                                  : knot + lanes_shift_out(other - knot, shifts.vectors[i]);
        before.vectors[i] = chord + crossing->gains[square].vectors[i];
    }
    return before;
}

SPECIALISED struct block larger(struct block a, struct block b)
{
    UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        a.vectors[i] = lanes_max_ordered(a.vectors[i], b.vectors[i]);
    return a;
}

SPECIALISED void store_block(lane *to, struct block block)
{
    UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        lanes_store(to + i * LANES, block.vectors[i]);
}

/*
 * Gives each of `count` columns the best of crossing its own square and those on each side, where
 * there is one. `to` may be `from`. Two columns share a maximum.
 */
SPECIALISED void cross_row(const struct crossing *crossing, const uint8_t *squares, size_t count,
                           bool has_left, bool has_right, const lane *from, lane *to, size_t pitch,
                           bool rises)
{
    const struct block shifts = crossing->shifts;
    const uint8_t *last = squares + count - !has_right;
    struct block here = cross(crossing, shifts, from, *squares, rises);
    struct block left = has_left ? cross(crossing, shifts, from - pitch, squares[-1], rises) : here;
    for (const uint8_t *stop = squares + (size_t)(last - squares) / 2 * 2; squares != stop;
         squares += 2, from += 2 * pitch, to += 2 * pitch) {
        const struct block next = cross(crossing, shifts, from + pitch, squares[1], rises);
        const struct block second = cross(crossing, shifts, from + 2 * pitch, squares[2], rises);
        const struct block shared = larger(here, next);
        store_block(to, larger(shared, left));
        store_block(to + pitch, larger(shared, second));
        left = next, here = second;
    }
    if (squares < last) {
        const struct block next = cross(crossing, shifts, from + pitch, squares[1], rises);
        store_block(to, larger(larger(left, here), next));
        left = here, here = next, to += pitch;
    }
    if (!has_right)
        store_block(to, larger(left, here));
}

/* What stays the same for a block of knots from row to row. */
struct knot_block {
    struct block offsets;
    struct block shifts[2]; /* if the guess stays, and if it rises */
    struct block star_gains[2];
};

static struct knot_block knot_block_at(const struct starry_backward_tile *tile, size_t first)
{
    const struct starry_knots *knots = tile->above.knots;
    lane offsets[BLOCK_KNOTS], shifts[2][BLOCK_KNOTS], star_gains[2][BLOCK_KNOTS];
    for (size_t i = 0, knot = first; i < BLOCK_KNOTS; i++, knot++) {
        const bool last = knot + 1 == knots->count;
        offsets[i] = (lane)knots->offsets[knot];
        shifts[false][i] = last ? LANE_BITS : knots->shifts[knot];
        shifts[true][i] = knot == 0 ? LANE_BITS : knots->shifts[knot - 1];
        /* A shift rounds down. That is safe when it is subtracted, and otherwise needs this 1. */
        star_gains[false][i] =
            (lane)(1 + (last ? starry_units(tile->above.steepest, knots->scale) : 0));
        star_gains[true][i] = 0;
    }
    struct knot_block block;
    memcpy(&block.offsets, offsets, sizeof offsets);
    memcpy(block.shifts, shifts, sizeof shifts);
    memcpy(block.star_gains, star_gains, sizeof star_gains);
    return block;
}

/* Takes the columns from `first` up to `end` through one row, for one block of knots. */
static void advance_block(const struct starry_backward_tile *tile, const struct knot_block *knots,
                          size_t row, size_t first, size_t end, const lane *from, lane *to)
{
    const bool rises = tile->guesses[row + 1] > tile->guesses[row];
    const bool has_left = first > 0, has_right = end < tile->rows.cols;
    const uint8_t *squares = grid_part(&tile->rows, row, first, 1, 1).cells;
    const int scale = tile->above.knots->scale;
    struct crossing crossing;
    crossing.shifts = knots->shifts[rises];
    for (size_t i = 0; i < VECTORS; i++)
        crossing.multipliers.vectors[i] = knots->offsets.vectors[i] + lanes_of(tile->guesses[row]);
    if (end - first > (size_t)tile->largest)
        for (size_t number = 0; number <= (size_t)tile->largest; number++)
            set_gain(&crossing, number, scale);
    else
        for (const uint8_t *at = squares - has_left; at < squares + (end - first) + has_right; at++)
            set_gain(&crossing, *at, scale);
    crossing.gains[LODE_STAR] = knots->star_gains[rises];

    const size_t pitch = tile->above.knots->count;
    if (rises)
        cross_row(&crossing, squares, end - first, has_left, has_right, from, to, pitch, true);
    else
        cross_row(&crossing, squares, end - first, has_left, has_right, from, to, pitch, false);
}

starry_backward_fn FOR_LANES(starry_backward);

/* Like a tile of Gold Mine, it borrows a column on each side for each row that is to come. */
void FOR_LANES(starry_backward)(const struct starry_backward_tile *tile)
{
    const size_t pitch = tile->above.knots->count, blocks = pitch / BLOCK_KNOTS;
    struct knot_block knots[MOST_KNOTS / BLOCK_KNOTS];
    for (size_t block = 0; block < blocks; block++)
        knots[block] = knot_block_at(tile, block * BLOCK_KNOTS);

    const struct line own = {(lane *)tile->scratch + pitch,
                             tile->first - min_size(tile->first, BACKWARD_ROWS)};
    struct line from = {(lane *)tile->below.lanes, 0};
    for (size_t row = tile->rows.rows; row-- > 0;) {
        const struct line to = row > 0 ? own : (struct line){(lane *)tile->above.lanes, 0};
        const size_t first = tile->first - min_size(tile->first, row);
        const size_t end = min_size(tile->end + row, tile->rows.cols);
        if (row >= AHEAD_ROWS)
            prefetch_squares(&tile->rows, row - AHEAD_ROWS, first, end);
        /* In place, a block must read its neighbour's nearest knot before that is overwritten. */
        const bool downwards = tile->guesses[row + 1] > tile->guesses[row];
        for (size_t i = 0; i < blocks; i++) {
            const size_t block = downwards ? blocks - 1 - i : i;
            advance_block(tile, &knots[block], row, first, end,
                          from.lanes + (first - from.first) * pitch + block * BLOCK_KNOTS,
                          to.lanes + (first - to.first) * pitch + block * BLOCK_KNOTS);
        }
        from = to;
    }
}
