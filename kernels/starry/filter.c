/* Dropping the states that cannot reach a given score, by the bounds of bounds.h. */
#include "bounds.h"
#include "variant.h"

#include <string.h>

SPECIALISED int64_t lane_at(const char *lanes, size_t index, size_t lane_bytes)
{
    if (lane_bytes == sizeof(int16_t))
        return ((const int16_t *)lanes)[index];
    return lane_bytes == sizeof(int32_t) ? ((const int32_t *)lanes)[index]
                                         : ((const int64_t *)lanes)[index];
}

SPECIALISED void set_unreached(char *lanes, size_t index, size_t lane_bytes)
{
    if (lane_bytes == sizeof(int16_t))
        ((int16_t *)lanes)[index] = INT16_MIN;
    else if (lane_bytes == sizeof(int32_t))
        ((int32_t *)lanes)[index] = INT32_MIN;
    else
        ((int64_t *)lanes)[index] = INT64_MIN;
}

/* The bounds of some columns from one knot to the next: value + slope * (offset - start). */
struct chords {
    int64_t start;
    int64_t values[BLOCK_BYTES / 2];
    int64_t slopes[BLOCK_BYTES / 2];
};

/* The chords that apply once `passed` knots lie at or below the multiplier. */
static void find_chords(const struct starry_bounds *bounds, size_t passed, size_t cols,
                        struct chords *chords)
{
    const struct starry_knots *knots = bounds->knots;
    const size_t knot = passed - (passed > 0);
    const int64_t unit = (int64_t)1 << knots->scale;
    chords->start = knots->offsets[knot];
    for (size_t col = 0; col < cols; col++) {
        const size_t index = col * knots->count + knot;
        const int64_t held = lane_at(bounds->lanes, index, knots->lane_bytes);
        chords->values[col] = (held - knots->zero) * unit;
        if (passed == 0 || passed == knots->count) {
            chords->slopes[col] = passed == 0 ? 0 : bounds->steepest;
        } else {
            const int64_t rise = lane_at(bounds->lanes, index + 1, knots->lane_bytes) - held;
            chords->slopes[col] = starry_units(rise * unit, knots->shifts[knot]);
        }
    }
}

SPECIALISED int64_t filter_plane(char *plane, size_t lane_bytes, size_t cols,
                                 const struct chords *chords, int64_t offset, int64_t threshold)
{
    int64_t upper_bounds[BLOCK_BYTES / 2], highest = -1;
    for (size_t col = 0; col < cols; col++) {
        const int64_t score = lane_at(plane, col, lane_bytes);
        const int64_t bound = chords->values[col] + chords->slopes[col] * (offset - chords->start);
        upper_bounds[col] = (max_i64(score, 0) + bound) | -(int64_t)(score < 0);
        highest = max_i64(highest, upper_bounds[col]);
    }
    for (size_t col = 0; col < cols; col++)
        if (upper_bounds[col] < threshold)
            set_unreached(plane, col, lane_bytes);
    return highest;
}

int64_t starry_filter(const struct starry_state *state, size_t lane_bytes, size_t block,
                      size_t cols, const struct starry_bounds *bounds, int64_t threshold)
{
    const struct starry_knots *knots = bounds->knots;
    struct starry_band *band = &state->bands[block];
    struct chords chords;
    chords.start = 0;
    size_t passed = 0, first = 0, end = 0;
    int64_t highest = -1;
    for (size_t index = 0; index < band->count; index++) {
        const int64_t offset = (int64_t)(band->low + index) - bounds->guess;
        const size_t passed_before = passed;
        while (passed < knots->count && knots->offsets[passed] <= offset)
            passed++;
        if (index == 0 || passed > passed_before)
            find_chords(bounds, passed, cols, &chords);

        char *plane = starry_plane(state, *band, index);
        const int64_t upper_bound =
            lane_bytes == 2   ? filter_plane(plane, 2, cols, &chords, offset, threshold)
            : lane_bytes == 4 ? filter_plane(plane, 4, cols, &chords, offset, threshold)
                              : filter_plane(plane, 8, cols, &chords, offset, threshold);
        highest = max_i64(highest, upper_bound);
        if (upper_bound >= threshold)
            first = end == 0 ? index : first, end = index + 1;
    }
    *band = (struct starry_band){(uint32_t)(band->low + first), (uint32_t)(end - first),
                                 band->start + first};
    return highest;
}
