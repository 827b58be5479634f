/* The choice of a cell type, outside the loops of the advance() that its includer defines. */
#ifndef KERNELS_GOLD_ANY_TYPE_TMPL_H
#define KERNELS_GOLD_ANY_TYPE_TMPL_H

#include "gains.h"

SPECIALISED enum lanes_result advance(struct gold_tile *tile, void *memory, int64_t *best,
                                      size_t phases);

/* Specialises it for each type of cell that is narrower than the lanes. */
SPECIALISED enum lanes_result advance_any_type(struct gold_tile *tile, void *memory, int64_t *best)
{
#if LANE_BITS >= 64
    if (tile->mine.grid.type == LODE_I32)
        return advance(tile, memory, best, LANE_BITS / 32);
#endif
#if LANE_BITS >= 32
    if (tile->mine.grid.type == LODE_I16)
        return advance(tile, memory, best, LANE_BITS / 16);
#endif
    return advance(tile, memory, best, LANE_BITS / 8);
}

#endif
