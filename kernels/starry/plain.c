/*
 * Starry Field's `autovec`: the method of pruned.c, with its tiles and threads, in plain loops that
 * are left to the compiler.
 */
#define TILE_BLOCKS PLAIN_TILE_BLOCKS
#include "tile_tmpl.h"

static inline lane larger(lane a, lane b)
{
    return a > b ? a : b;
}

static void advance_plane(lane *restrict scores, lane *restrict below, const lane *restrict squares,
                          size_t count, lane multiplier)
{
    for (size_t i = 0; i < count; i++) {
        const lane best = larger(larger(scores[i + 2], scores[i + 1]), scores[i]);
        const lane scored = (lane)((lanes)best + (lanes)multiplier * (lanes)squares[i]);
        const lane starred = below[i];
        scores[i] = squares[i] == LODE_STAR ? starred : scored;
        below[i] = best;
    }
}

static bool advance_row(const lode_grid *board, struct planes planes, struct row_span span)
{
    /* Whole blocks, so that the compiler's loop has aligned stores and no remainder. */
    const size_t first = span.first / (BLOCK_COLS / 2) * (BLOCK_COLS / 2);
    const size_t count = round_up(span.end - first, BLOCK_COLS / 2);
    lane *squares = planes.first - PITCH, *below = plane_at(&planes, planes.count) + first;
    const uint8_t *cells = grid_part(board, span.row, (size_t)span.origin + span.first, 1, 1).cells;
    for (size_t slot = first; slot < first + count; slot++)
        squares[slot] = 0;
    for (size_t slot = span.first; slot < span.end; slot++)
        squares[slot] = cells[slot - span.first];
    squares += first;

    for (size_t i = 0; i < count; i++)
        below[i] = LANE_MIN;
    for (size_t index = 0; index < planes.count; index++)
        advance_plane(plane_at(&planes, index) + first, below, squares, count,
                      (lane)(planes.low + index));
    lane highest = LANE_MIN;
    for (size_t i = 0; i < count; i++) {
        below[i] = squares[i] == LODE_STAR ? below[i] : LANE_MIN;
        highest = larger(highest, below[i]);
    }
    return highest >= 0;
}

/* For each column, the highest plane that is best when the numbers to come add up to `sum`. */
static inline void find_leaders(const struct planes *planes, size_t slot, lane sum,
                                lane *restrict leaders)
{
    lane to_beat[BLOCK_COLS] = {0};
    memset(leaders, -1, BLOCK_BYTES);
    for (size_t index = 0; index < planes->count; index++) {
        const lane *restrict scores = plane_at(planes, index) + slot;
#pragma GCC unroll 1
        for (size_t col = 0; col < BLOCK_COLS; col++) {
            const lane threshold = larger(to_beat[col] - sum, 0);
            leaders[col] = threshold > scores[col] ? leaders[col] : (lane)index;
            to_beat[col] = larger(threshold, scores[col]);
        }
    }
}

static struct starry_band live_planes(const struct planes *planes, size_t slot, size_t cols,
                                      struct starry_suffix_limits limits)
{
    const int64_t low = (int64_t)planes->low;
    lane for_min[BLOCK_COLS], for_max[BLOCK_COLS], first = LANE_MAX, last = -1;
    find_leaders(planes, slot, (lane)(low * limits.guaranteed_sum / (low + limits.max_stars)),
                 for_min);
    find_leaders(planes, slot, (lane)limits.max_sum, for_max);
    for (size_t col = 0; col < cols; col++) {
        first = for_min[col] >= 0 && for_min[col] < first ? for_min[col] : first;
        last = larger(last, for_max[col]);
    }
    return band_between(first, last);
}

const struct starry_lanes FOR_LANES(starry_plain) = {
    sizeof(lane), DEPTH, advance, FOR_LANES(starry_prepass), FOR_LANES(starry_trace)};
