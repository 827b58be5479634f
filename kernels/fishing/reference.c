/*
 * Fishing by the textbook: for each colour, the best total whose last catch has that colour.
 * Every other kernel is judged by this one, so it uses none of their code.
 */
#include "fishing.h"

enum { COLOURS = 256 };

int64_t fishing_reference(const lode_fish *fish)
{
    int64_t ending_in[COLOURS];
    bool seen[COLOURS] = {false};
    uint8_t present[COLOURS];
    size_t present_count = 0;
    int64_t best = 0; /* catching nothing */

    for (size_t i = 0; i < fish->count; i++) {
        const uint8_t colour = fish->colours[i];
        const int64_t value = fish->type == LODE_U8 ? ((const uint8_t *)fish->values)[i]
                                                    : ((const int32_t *)fish->values)[i];
        int64_t before = 0; /* this may be the first catch */
        for (size_t p = 0; p < present_count; p++)
            if (present[p] != colour && ending_in[present[p]] > before)
                before = ending_in[present[p]];

        const int64_t total = before + value;
        if (!seen[colour]) {
            seen[colour] = true;
            present[present_count++] = colour;
            ending_in[colour] = total;
        } else if (total > ending_in[colour]) {
            ending_in[colour] = total;
        }
        if (total > best)
            best = total;
    }
    return best;
}
