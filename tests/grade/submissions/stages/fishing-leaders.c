/*
 * Loop: no vectors, and [1-9]
 * Tip: masks
 * Next: fishing-masks
 */
#include "common.h"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    int64_t best = 0, second = 0;
    int lead = -1;
    for (size_t i = 0; i < count; i++) {
        if (colours[i] == lead)
            best = MAX(best, second + values[i]);
        else if (values[i] > 0)
            second = best, best += values[i], lead = colours[i];
        else
            second = MAX(second, best + values[i]);
    }
    return best;
}
