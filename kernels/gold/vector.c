/* Gold Mine in vectors: each tile runs in the narrowest lanes that provably hold its scores. */
#include "vector.h"

enum { PAGE = 4096, MOST_PHASES = 8 };

static size_t scores_bytes(size_t width)
{
    return round_up(width, CACHE_LINE) * sizeof(int64_t);
}

/* Each phase of a line has margins, and a long one is also staggered within a page. */
static size_t lanes_bytes(size_t width)
{
    return scores_bytes(width) + (size_t)MOST_PHASES * (width > 256 ? 2 * PAGE : 3 * CACHE_LINE);
}

/* An odd number of cache lines, so that the slab's lines do not share cache sets. */
static size_t slab_pitch(const struct mine *mine, size_t width)
{
    return ((divide_up(width * cell_bytes(mine->grid.type), CACHE_LINE) + 1) | 1) * CACHE_LINE;
}

static size_t band_steps(const struct mine *mine)
{
    return mine->down ? EPOCH_STEPS : (size_t)SLAB_BYTES >> mine->grid.type;
}

static size_t scratch_bytes(const struct mine *mine, size_t width)
{
    const size_t slab_lines = mine->down ? 0 : min_size(band_steps(mine), mine->grid.cols);
    return scores_bytes(width) + lanes_bytes(width) + slab_lines * slab_pitch(mine, width);
}

/* Lanes are twice as wide as cells and take half of level 1. A slab takes half of level 2. */
static size_t tile_width(const struct mine *mine, struct cache_sizes caches)
{
    const size_t in_level1 = caches.level1 / 4 >> mine->grid.type;
    return mine->down ? in_level1 : min_size(in_level1, caches.level2 / 2 / SLAB_BYTES);
}

static int64_t advance(const struct gold_tile *whole)
{
    static gold_lanes_fn *const widths[] = {JOIN(FOR_ISA(gold_lanes), 16),
                                            JOIN(FOR_ISA(gold_lanes), 32),
                                            JOIN(FOR_ISA(gold_lanes), 64)};
    struct gold_tile tile = *whole;
    const size_t width = mine_width(&tile.mine);
    char *lanes = (char *)tile.scratch + scores_bytes(width);
    const struct workspace space = {tile.scratch, lanes, lanes + lanes_bytes(width),
                                    slab_pitch(&tile.mine, width)};

    /* Scores differ by less than 2^62 and an epoch adds at most 2^39, so 64 bits always do. */
    int64_t best;
    for (size_t i = tile.mine.grid.type; !widths[i](&tile, &space, &best);)
        i++;
    return best;
}

const struct gold_kernel FOR_ISA(gold_vector) = {tile_width, band_steps, scratch_bytes, advance};
