/* Gold Mine in vectors: each tile runs in the narrowest lanes that provably hold its scores. */
#include "vector.h"

enum { MOST_PHASES = 8, MOST_PADDING_ROWS = 128 };

/* Up to this many cells, filling and emptying the vectors costs more than plain code takes. */
enum { FEW_CELLS_DOWN = 48, FEW_CELLS_RIGHT = 100 };

static size_t scores_bytes(size_t width)
{
    return round_up(width, CACHE_LINE) * sizeof(int64_t);
}

/* The scores in 64 bits, then in lanes, then margins or the slab. It covers rolling lines too. */
static size_t scratch_bytes(const struct mine *mine, size_t width)
{
    const size_t margins = (size_t)MOST_PHASES * (width > 256 ? 2 * PAGE : 3 * CACHE_LINE);
    const size_t slab = (width + MOST_PADDING_ROWS) * (EPOCH_BYTES + sizeof(int64_t));
    return scores_bytes(width) + (mine->down ? scores_bytes(width) + margins : slab);
}

/* Down, lanes twice as wide as the cells fill level 1. Right, the slab takes half of level 2. */
static size_t tile_width(const struct mine *mine, struct cache_sizes caches)
{
    return mine->down ? caches.level1 / 2 >> mine->grid.type : caches.level2 / 2 / EPOCH_BYTES;
}

static size_t band_steps(const struct mine *mine)
{
    return mine->down ? EPOCH_STEPS : (size_t)EPOCH_BYTES >> mine->grid.type;
}

static int64_t advance(const struct gold_tile *whole)
{
    static gold_lanes_fn *const sweeps[2][3] = {
        {AT_WIDTH(gold_right, 16), AT_WIDTH(gold_right, 32), AT_WIDTH(gold_right, 64)},
        {AT_WIDTH(gold_down, 16), AT_WIDTH(gold_down, 32), AT_WIDTH(gold_down, 64)},
    };
    const struct mine *mine = &whole->mine;
    if (mine->grid.rows * mine->grid.cols <= (mine->down ? FEW_CELLS_DOWN : FEW_CELLS_RIGHT))
        return gold_rolling_scalar.advance(whole);

    struct gold_tile tile = *whole;
    void *memory = (char *)tile.scratch + scores_bytes(mine_width(&tile.mine));

    /*
     * Lanes start twice as wide as the cells. Scores differ by at most 2^62 and an epoch adds at
     * most 2^39, so 64 bits are never too narrow.
     */
    int64_t best;
    for (size_t width = tile.mine.grid.type;;) {
        const enum lanes_result result = sweeps[tile.mine.down][width](&tile, memory, &best);
        if (result == LANES_FINISHED)
            return best;
        width += result == LANES_TOO_NARROW;
    }
}

const struct gold_kernel FOR_ISA(gold_vector) = {tile_width, band_steps, scratch_bytes, advance};
