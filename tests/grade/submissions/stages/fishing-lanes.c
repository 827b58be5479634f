/*
 * Loop: vectors
 * Tip: none
 * Next: none
 */

#include "ladder/streams.inc"

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    return solve(&(struct rung_call){.cells = colours, .values = values, .rows = count});
}
