/* The Starry Field kernels, each put together from its lane widths. */
#include "starry.h"

/* Narrow tiles have narrow bands but borrow more columns. Plain loops like to be longer. */
enum { PRUNED_BLOCKS = 8, PLAIN_BLOCKS = 16, PLAIN_PRUNES_FROM = 112 };

extern const struct starry_lanes starry_pruned_scalar_32, starry_pruned_scalar_64,
    starry_plain_generic_32, starry_plain_generic_64;

const struct starry_kernel starry_pruned_scalar = {
    {&starry_pruned_scalar_32, &starry_pruned_scalar_64}, PRUNED_BLOCKS, 0};
const struct starry_kernel starry_plain_generic = {
    {&starry_plain_generic_32, &starry_plain_generic_64}, PLAIN_BLOCKS, PLAIN_PRUNES_FROM};

#if LODE_X86_KERNELS
extern const struct starry_lanes starry_pruned_avx2_16, starry_pruned_avx2_32,
    starry_pruned_avx2_64, starry_pruned_avx512_16, starry_pruned_avx512_32,
    starry_pruned_avx512_64, starry_plain_auto_avx2_32, starry_plain_auto_avx2_64,
    starry_plain_auto_avx512_32, starry_plain_auto_avx512_64;

const struct starry_kernel starry_pruned_avx2 = {
    {&starry_pruned_avx2_16, &starry_pruned_avx2_32, &starry_pruned_avx2_64}, PRUNED_BLOCKS, 0};
const struct starry_kernel starry_pruned_avx512 = {
    {&starry_pruned_avx512_16, &starry_pruned_avx512_32, &starry_pruned_avx512_64},
    PRUNED_BLOCKS,
    0};
const struct starry_kernel starry_plain_avx2 = {
    {&starry_plain_auto_avx2_32, &starry_plain_auto_avx2_64}, PLAIN_BLOCKS, PLAIN_PRUNES_FROM};
const struct starry_kernel starry_plain_avx512 = {
    {&starry_plain_auto_avx512_32, &starry_plain_auto_avx512_64}, PLAIN_BLOCKS, PLAIN_PRUNES_FROM};
#endif
