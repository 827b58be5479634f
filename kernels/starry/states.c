/* Looking up single Starry Field states, in lanes of any width. */
#include "starry.h"

int64_t starry_score_at(const struct starry_state *state, size_t lane_bytes, size_t col,
                        size_t multiplier)
{
    const size_t byte = col * lane_bytes;
    const struct starry_band band = starry_band_of(state, byte / BLOCK_BYTES);
    if (multiplier < band.low || multiplier - band.low >= band.count)
        return -1;
    const void *lane = starry_plane(state, band, multiplier - band.low) + byte % BLOCK_BYTES;
    if (lane_bytes == sizeof(int16_t))
        return *(const int16_t *)lane;
    return lane_bytes == sizeof(int32_t) ? *(const int32_t *)lane : *(const int64_t *)lane;
}

struct starry_place starry_find(const struct starry_state *state, size_t lane_bytes, size_t cols,
                                int64_t score)
{
    struct starry_place found = {0, 0};
    const size_t block_cols = BLOCK_BYTES / lane_bytes;
    for (size_t col = state->first * block_cols; col < min_size(state->end * block_cols, cols);
         col++) {
        const struct starry_band band = state->bands[col * lane_bytes / BLOCK_BYTES];
        for (size_t multiplier = max_size(band.low, found.multiplier + 1);
             multiplier < band.low + band.count; multiplier++)
            if (starry_score_at(state, lane_bytes, col, multiplier) == score)
                found = (struct starry_place){col, multiplier};
    }
    return found;
}
