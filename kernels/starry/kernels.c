/* The Starry Field kernels, each put together from its lane widths. */
#include "starry.h"

enum { PLAIN_PRUNES_FROM = 64 };

#define DECLARE(method, isa)                                                                       \
    extern const struct starry_lanes starry_##method##_##isa##_32, starry_##method##_##isa##_64;   \
    starry_climb_fn starry_climb_##isa##_32, starry_climb_##isa##_64
#define CLIMBS(isa)                                                                                \
    {                                                                                              \
        starry_climb_##isa##_32, starry_climb_##isa##_64                                           \
    }

DECLARE(pruned, scalar);
DECLARE(plain, generic);
extern const struct starry_lanes starry_plain_generic_16;

const struct starry_kernel starry_pruned_scalar = {
    {&starry_pruned_scalar_32, &starry_pruned_scalar_64}, CLIMBS(scalar), PRUNED_TILE_BLOCKS, 0};
const struct starry_kernel starry_plain_generic = {
    {&starry_plain_generic_16, &starry_plain_generic_32, &starry_plain_generic_64},
    CLIMBS(generic),
    PLAIN_TILE_BLOCKS,
    PLAIN_PRUNES_FROM};

#if LODE_X86_KERNELS
DECLARE(pruned, avx2);
DECLARE(pruned, avx512);
DECLARE(plain, auto_avx2);
DECLARE(plain, auto_avx512);
extern const struct starry_lanes starry_pruned_avx2_16, starry_pruned_avx512_16,
    starry_plain_auto_avx2_16, starry_plain_auto_avx512_16;

const struct starry_kernel starry_pruned_avx2 = {
    {&starry_pruned_avx2_16, &starry_pruned_avx2_32, &starry_pruned_avx2_64},
    CLIMBS(avx2),
    PRUNED_TILE_BLOCKS,
    0};
const struct starry_kernel starry_pruned_avx512 = {
    {&starry_pruned_avx512_16, &starry_pruned_avx512_32, &starry_pruned_avx512_64},
    CLIMBS(avx512),
    PRUNED_TILE_BLOCKS,
    0};
const struct starry_kernel starry_plain_avx2 = {
    {&starry_plain_auto_avx2_16, &starry_plain_auto_avx2_32, &starry_plain_auto_avx2_64},
    CLIMBS(auto_avx2),
    PLAIN_TILE_BLOCKS,
    PLAIN_PRUNES_FROM};
const struct starry_kernel starry_plain_avx512 = {
    {&starry_plain_auto_avx512_16, &starry_plain_auto_avx512_32, &starry_plain_auto_avx512_64},
    CLIMBS(auto_avx512),
    PLAIN_TILE_BLOCKS,
    PLAIN_PRUNES_FROM};
#endif
