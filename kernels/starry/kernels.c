/* The Starry Field kernels, each put together from its lane widths. */
#include "starry.h"

#include "isa.h"

enum { PLAIN_PRUNES_FROM = 64 };

/* The scalar kernel has no use for 16-bit lanes. */
extern const struct starry_lanes starry_pruned_scalar_32, starry_pruned_scalar_64;
starry_backward_fn starry_backward_scalar_32, starry_backward_scalar_64;
const struct starry_kernel starry_pruned_scalar = {
    {&starry_pruned_scalar_32, &starry_pruned_scalar_64},
    {starry_backward_scalar_32, starry_backward_scalar_64},
    PRUNED_TILE_BLOCKS,
    0,
    1,
    {NULL}};

#define KERNEL(name, way, ...)                                                                     \
    extern const struct starry_lanes name##_16, name##_32, name##_64;                              \
    starry_backward_fn starry_backward_##way##_32, starry_backward_##way##_64;                     \
    const struct starry_kernel name = {{&name##_16, &name##_32, &name##_64},                       \
                                       {starry_backward_##way##_32, starry_backward_##way##_64},   \
                                       __VA_ARGS__};
#define PLAIN(way) KERNEL(starry_plain_##way, way, PLAIN_TILE_BLOCKS, PLAIN_PRUNES_FROM, 1, {NULL})
#define BOTH(isa, bits, ...)                                                                       \
    starry_games_fn starry_games_##isa##_8_16, starry_games_##isa##_8_32;                          \
    KERNEL(starry_pruned_##isa, isa, PRUNED_TILE_BLOCKS, 0, (bits) / 16,                           \
           {starry_games_##isa##_8_16, starry_games_##isa##_8_32})                                 \
    PLAIN(auto_##isa)

PLAIN(generic)
#if LODE_X86_KERNELS
FOR_EACH_VECTOR_ISA(BOTH)
#endif
