/* The Starry Field kernels, each put together from its lane widths. */
#include "starry.h"

/* Narrow tiles have narrow bands but borrow more columns. Without pruning only the second counts.
 */
enum { PRUNED_BLOCKS = 8, UNPRUNED_BLOCKS = 16 };

extern const struct starry_lanes starry_pruned_scalar_32, starry_pruned_scalar_64,
    starry_unpruned_generic_32, starry_unpruned_generic_64;

const struct starry_kernel starry_pruned_scalar = {
    {&starry_pruned_scalar_32, &starry_pruned_scalar_64}, PRUNED_BLOCKS, true};
const struct starry_kernel starry_unpruned_generic = {
    {&starry_unpruned_generic_32, &starry_unpruned_generic_64}, UNPRUNED_BLOCKS, false};

#if LODE_X86_KERNELS
extern const struct starry_lanes starry_pruned_avx2_16, starry_pruned_avx2_32,
    starry_pruned_avx2_64, starry_pruned_avx512_16, starry_pruned_avx512_32,
    starry_pruned_avx512_64, starry_unpruned_auto_avx2_32, starry_unpruned_auto_avx2_64,
    starry_unpruned_auto_avx512_32, starry_unpruned_auto_avx512_64;

const struct starry_kernel starry_pruned_avx2 = {
    {&starry_pruned_avx2_16, &starry_pruned_avx2_32, &starry_pruned_avx2_64}, PRUNED_BLOCKS, true};
const struct starry_kernel starry_pruned_avx512 = {
    {&starry_pruned_avx512_16, &starry_pruned_avx512_32, &starry_pruned_avx512_64},
    PRUNED_BLOCKS,
    true};
const struct starry_kernel starry_unpruned_avx2 = {
    {&starry_unpruned_auto_avx2_32, &starry_unpruned_auto_avx2_64}, UNPRUNED_BLOCKS, false};
const struct starry_kernel starry_unpruned_avx512 = {
    {&starry_unpruned_auto_avx512_32, &starry_unpruned_auto_avx512_64}, UNPRUNED_BLOCKS, false};
#endif
