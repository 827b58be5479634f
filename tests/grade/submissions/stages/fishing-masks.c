/*
 * Loop: no vectors, and no branch
 * Tip: in each lane
 * Next: fishing-lanes
 */
#include "common.h"

#include "masks.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    int64_t best = 0;
    uint32_t gap = 0, lead = 0;
    for (size_t i = 0; i < count; i++)
        PLAY(best, gap, lead, colours[i], values[i]);
    return best;
}
