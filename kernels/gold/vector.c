/* Gold Mine in vectors: each tile runs in the narrowest lanes that provably hold its scores. */
#include "vector.h"

enum { MOST_PHASES = 8, MOST_PADDING_ROWS = 128 };

/* Up to this many cells, filling and emptying the vectors costs more than plain code takes. */
enum { FEW_CELLS_DOWN = 48, FEW_CELLS_RIGHT = 100, FEWEST_BYTE_STEPS = 32 };

/* Tiles fit the smallest second-level cache that runs AVX2 well: 512 KiB. */
enum {
    DOWN_TILE_BYTES = 64 << 10, /* of a row; the line takes twice as many */
    SLAB_TILE_ROWS = 2048,
    PIPELINE_TILE_ROWS = 1 << 17, /* it streams its line, so only its scratch bounds this */
    LEAST_PIPELINE_ROWS = 1024,   /* of bytes; it takes 768 to fill, and fewer of wider cells */
    LEAST_PIPELINE_BYTES = 2 << 20,
    BANDS_TO_ALIGN = 16, /* from here on it pays to start the bands on a cache line */
};

/*
 * Long bands keep 192 KiB in their queues, and short ones 48. The CPUs that lack AVX-512 are mostly
 * those with at most 512 KiB in the second cache level, where short ones are up to a third faster.
 */
static bool takes_short_bands(void)
{
#ifdef LODE_EMULATE_AVX512 /* the other way round, so that any CPU tests both */
    return VECTOR_BITS == 256 && __builtin_cpu_supports("avx512f");
#else
    return VECTOR_BITS == 256 && !__builtin_cpu_supports("avx512f");
#endif
}

static size_t band_bytes(void)
{
    return LONGEST_BAND_BYTES >> takes_short_bands();
}

/* Any whole number of bands must pass with a tall tile, which the slab has no room for. */
static bool is_pipelined(const struct mine *mine)
{
    const size_t rows = mine->grid.rows, row_bytes = mine->grid.cols << mine->grid.type;
    return !mine->down && row_bytes >= band_bytes() &&
           rows << mine->grid.type >= LEAST_PIPELINE_ROWS &&
           (rows > SLAB_TILE_ROWS || rows * row_bytes >= LEAST_PIPELINE_BYTES);
}

static size_t widest(const struct mine *mine)
{
    if (mine->down)
        return DOWN_TILE_BYTES >> mine->grid.type;
    return is_pipelined(mine) ? PIPELINE_TILE_ROWS : SLAB_TILE_ROWS;
}

/* The pipeline takes whole bands. The slab takes the steps after them, and any before them. */
static struct gold_blocking blocking(const struct mine *mine)
{
    const lode_grid *grid = &mine->grid;
    if (mine->down)
        return (struct gold_blocking){widest(mine), 2 * EPOCH_STEPS, SIZE_MAX, 16};
    if (!is_pipelined(mine))
        return (struct gold_blocking){SLAB_TILE_ROWS, EPOCH_BYTES >> grid->type, SIZE_MAX, 16};
    const size_t band = band_bytes() >> grid->type;
    const size_t head = -(uintptr_t)grid->cells % CACHE_LINE >> grid->type;
    if (head > 0 && (grid->stride << grid->type) % CACHE_LINE == 0 &&
        grid->cols >= BANDS_TO_ALIGN * band)
        return (struct gold_blocking){SLAB_TILE_ROWS, head, head, 16};
    return (struct gold_blocking){PIPELINE_TILE_ROWS, band, grid->cols / band * band, 32};
}

static size_t scores_bytes(size_t width)
{
    return round_up(width, CACHE_LINE) * sizeof(int64_t);
}

/* The scores in 64 bits, then in lanes, then what each sweep adds. It covers rolling lines too. */
static size_t scratch_bytes(const struct mine *mine, size_t width)
{
    if (mine->down)
        return 2 * scores_bytes(width) + scores_bytes(EPOCH_STEPS) +
               (size_t)MOST_PHASES * (width > 128 ? 2 * PAGE : 3 * CACHE_LINE);
    const size_t slab_rows = min_size(width, 2 * SLAB_TILE_ROWS) + MOST_PADDING_ROWS;
    const size_t slab = slab_rows * (EPOCH_BYTES + sizeof(int64_t));
    const size_t pipeline = PIPELINE_BYTES + 2 * scores_bytes(width + LEAST_PIPELINE_ROWS);
    return scores_bytes(width) + max_size(slab, is_pipelined(mine) ? pipeline : 0);
}

/* Its lanes have 16 << width bits. */
static gold_lanes_fn *sweep_for(const struct mine *mine, size_t width)
{
    static gold_lanes_fn *const sweeps[4][3] = {
        {AT_WIDTH(gold_down, 16), AT_WIDTH(gold_down, 32), AT_WIDTH(gold_down, 64)},
        {AT_WIDTH(gold_right, 16), AT_WIDTH(gold_right, 32), AT_WIDTH(gold_right, 64)},
        {AT_WIDTH(gold_pipeline, 16), AT_WIDTH(gold_pipeline, 32), AT_WIDTH(gold_pipeline, 64)},
        {gold_pipeline_avx2_short_16, gold_pipeline_avx2_short_32, gold_pipeline_avx2_short_64},
    };
    return sweeps[mine->down ? 0 : !is_pipelined(mine) ? 1 : 2 + takes_short_bands()][width];
}

static int64_t advance(const struct gold_tile *whole)
{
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
    if (mine->down && mine->grid.type == LODE_U8 && mine->grid.cols <= BYTE_LINE &&
        mine->grid.rows >= FEWEST_BYTE_STEPS &&
        AT_WIDTH(gold_down, 8)(&tile, memory, &best) == LANES_FINISHED)
        return best;
    for (size_t width = tile.mine.grid.type;;) {
        const enum lanes_result result = sweep_for(&tile.mine, width)(&tile, memory, &best);
        if (result == LANES_FINISHED)
            return best;
        width += result == LANES_TOO_NARROW;
    }
}

const struct gold_kernel FOR_ISA(gold_vector) = {blocking, widest, scratch_bytes, advance};
