/* What the parts of Fishing's vector kernel share. */
#ifndef KERNELS_FISHING_VECTOR_H
#define KERNELS_FISHING_VECTOR_H

#include "fishing.h"
#include "variant.h"

/* Each extends `summary` by some of the first fish, and returns how many: 0 of too few. */
size_t FOR_ISA(fishing_runs)(struct fishing_summary *summary, const lode_fish *fish);
size_t FOR_ISA(fishing_games)(struct fishing_summary *summary, const lode_fish *fish);

fishing_trace_fn FOR_ISA(fishing_catches);

/*
 * Lists the set bits of some words, highest first and counted from `first`, and returns how many.
 * It may write an index for every bit.
 */
size_t FOR_ISA(fishing_indices)(const uint32_t *words, size_t count, size_t first, size_t *indices);

#endif
