/*
 * Gold Mine in vectors: which method serves which shape. Each tile runs in the narrowest lanes that
 * provably hold its scores.
 *
 *     down/       one grid swept down
 *     right/      one grid swept right, or several stretches of a thin one
 *     games/      a batch of small grids, or several stretches of a thin one swept down
 *     cone.c      a path, from the checkpoints of either sweep
 */
#include "vector.h"

enum { VECTOR_BYTES = VECTOR_BITS / 8, MOST_PHASES = 8, MOST_PADDING_PLACES = 64 };

/* Up to this many cells, filling and emptying the vectors costs more than plain code takes. */
enum { FEW_CELLS_DOWN = 48, FEW_CELLS_RIGHT = 100, FEWEST_BYTE_STEPS = 32 };

/* ---- Formats ---- */

struct format {
    lode_type type;
    gold_lanes_fn *down;
    gold_lanes_fn *slab;
    gold_cones_fn *cones;
};

#define FORMAT(type, cell, lane)                                                                   \
    {type, IN_FORMAT(gold_down, cell, lane), IN_FORMAT(gold_slab, cell, lane),                     \
     IN_FORMAT(gold_cones, cell, lane)},
static const struct format formats[] = {FOR_EACH_FORMAT(FORMAT)};

/* Lanes that a cell may not fit can waste CONE_STEPS steps, so the first cells must look small. */
static bool cells_seem_small(const struct mine *mine)
{
    const int32_t *cells = mine->grid.cells;
    uint32_t seen = 0;
    for (size_t i = 0; i < min_size(mine->grid.cols, PAGE); i++)
        seen |= (uint32_t)cells[i] + (1U << (CHECKED_GAIN_BITS - 1));
    return seen >> CHECKED_GAIN_BITS == 0;
}

/*
 * The narrowest lanes that are worth a try. Scores differ by at most 2^62 and an epoch adds at most
 * 2^39, so a type's last format, of 64 bits, is never too narrow.
 */
static const struct format *first_format(const struct mine *mine)
{
    const struct format *format = formats;
    while (format->type != mine->grid.type)
        format++;
    const bool checked = format->type == LODE_I32;
    return format + (checked && !(mine_steps(mine) >= 2 * CONE_STEPS && cells_seem_small(mine)));
}

/* ---- Tiles ---- */

/* Tiles fit the smallest second-level cache that runs AVX2 well: 512 KiB. */
enum {
    DOWN_TILE_BYTES = 64 << 10, /* of a row; the line takes twice as many */
    SLAB_TILE_ROWS = 2048,
    TALLEST_SLAB = 4 * SLAB_TILE_ROWS,
    LEAST_PIPELINE_ROWS = 1024,   /* of bytes; it takes 768 to fill, and fewer of wider cells */
    PIPELINE_TILE_ROWS = 1 << 17, /* it streams its line, so only its scratch bounds this */
    LEAST_PIPELINE_BYTES = 2 << 20,
    BANDS_TO_ALIGN = 16, /* from here on it pays to start the bands on a cache line */
};

/*
 * Long bands keep 192 KiB in their queues, and short ones 48. With a small second cache level the
 * short ones are up to a third faster.
 */
static bool takes_short_bands(const struct mine *mine)
{
    return VECTOR_BITS == 256 && mine->cpu.small_cache;
}

static size_t band_bytes(const struct mine *mine)
{
    return LONGEST_BAND_BYTES >> takes_short_bands(mine);
}

/* Any whole number of bands must pass with a tall tile, which the slab has no room for. */
static bool is_pipelined(const struct mine *mine)
{
    const size_t rows = mine->grid.rows, row_bytes = mine->grid.cols * cell_bytes(mine->grid.type);
    return !mine->down && row_bytes >= band_bytes(mine) &&
           rows * cell_bytes(mine->grid.type) >= LEAST_PIPELINE_ROWS &&
           (rows > SLAB_TILE_ROWS || rows * row_bytes >= LEAST_PIPELINE_BYTES);
}

/* It has no format whose whole numbers fill their lanes. */
static gold_lanes_fn *pipeline_for(const struct mine *mine, const struct format *format)
{
#define BOTH(cell, lane)                                                                           \
    {                                                                                              \
        IN_FORMAT(gold_pipeline, cell, lane), gold_pipeline_avx2_short_##cell##_##lane             \
    }
    static gold_lanes_fn *const pipelines[][2] = {BOTH(8, 16),  BOTH(8, 32),     BOTH(8, 64),
                                                  BOTH(16, 32), BOTH(16, 64),    BOTH(32, 64),
                                                  BOTH(32, 64), BOTH(float, 32), BOTH(float, 64)};
    return pipelines[format - formats][takes_short_bands(mine)];
}

static size_t widest(const struct mine *mine)
{
    if (mine->down)
        return cells_in(DOWN_TILE_BYTES, mine->grid.type);
    return is_pipelined(mine) ? PIPELINE_TILE_ROWS : SLAB_TILE_ROWS;
}

/* The pipeline takes whole bands. The slab takes the steps after them, and any before them. */
static struct gold_blocking blocking(const struct mine *mine, bool from_zeros)
{
    const lode_grid *grid = &mine->grid;
    if (mine->down)
        return (struct gold_blocking){widest(mine), 2 * EPOCH_STEPS, SIZE_MAX, 16};
    if (!is_pipelined(mine))
        return (struct gold_blocking){SLAB_TILE_ROWS, cells_in(SLAB_BYTES, grid->type), SIZE_MAX,
                                      8};
    const size_t band = cells_in(band_bytes(mine), grid->type);
    if (from_zeros && pads_first_band(grid->cols, band))
        return (struct gold_blocking){PIPELINE_TILE_ROWS, grid->cols, grid->cols, 32};
    const size_t head = cells_in(-(uintptr_t)grid->cells % CACHE_LINE, grid->type);
    if (head > 0 && (grid->stride * cell_bytes(grid->type)) % CACHE_LINE == 0 &&
        grid->cols >= BANDS_TO_ALIGN * band)
        return (struct gold_blocking){SLAB_TILE_ROWS, head, head, 16};
    return (struct gold_blocking){PIPELINE_TILE_ROWS, band, grid->cols / band * band, 32};
}

static size_t scores_bytes(size_t width)
{
    return round_up(width, CACHE_LINE) * sizeof(int64_t);
}

/* A row has its part of the slab and of the gap after it, a lane of the line, and its address. */
static size_t slab_bytes(size_t rows)
{
    const size_t lanes = CACHE_LINE / VECTOR_BYTES + 1;
    return (rows + 4 * MOST_PADDING_PLACES) *
           (SLAB_BYTES + lanes * sizeof(int64_t) + sizeof(void *));
}

/* The scores in 64 bits, then in lanes, then what each sweep adds. It covers rolling lines too. */
static size_t scratch_bytes(const struct mine *mine, size_t width)
{
    if (mine->down)
        return 2 * scores_bytes(width) + scores_bytes(EPOCH_STEPS) +
               (size_t)MOST_PHASES * (width > 128 ? 2 * PAGE : 3 * CACHE_LINE);
    const size_t slab = slab_bytes(min_size(width, TALLEST_SLAB));
    const size_t pipeline = PIPELINE_BYTES + 2 * scores_bytes(width + LEAST_PIPELINE_ROWS);
    return scores_bytes(width) + max_size(slab, is_pipelined(mine) ? pipeline : 0);
}

static void *lanes_memory(const struct gold_tile *tile)
{
    return (char *)tile->scratch + scores_bytes(mine_width(&tile->mine));
}

static int64_t advance(const struct gold_tile *whole)
{
    const struct mine *mine = &whole->mine;
    if (mine->grid.rows * mine->grid.cols <= (mine->down ? FEW_CELLS_DOWN : FEW_CELLS_RIGHT))
        return gold_rolling_scalar.advance(whole);

    struct gold_tile tile = *whole;
    void *memory = lanes_memory(&tile);
    int64_t best;
    if (mine->down && mine->grid.type == LODE_U8 && mine->grid.cols <= BYTE_LINE &&
        mine->grid.rows >= FEWEST_BYTE_STEPS &&
        FOR_ISA(gold_bytes)(&tile, memory, &best) == LANES_FINISHED)
        return best;
    for (const struct format *format = first_format(mine);;) {
        gold_lanes_fn *sweep = mine->down                 ? format->down
                               : is_pipelined(&tile.mine) ? pipeline_for(mine, format)
                                                          : format->slab;
        const enum lanes_result result = sweep(&tile, memory, &best);
        if (result == LANES_FINISHED)
            return best;
        if (result == LANES_TOO_NARROW && cell_is_float(format->type))
            return gold_fallback_advance(&tile);
        format += result == LANES_TOO_NARROW;
    }
}

/* ---- Paths ---- */

/*
 * The pipeline keeps no checkpoints. It repays the windows of a path in segments on a mine that
 * comes from memory and is many bands wide.
 */
enum { CACHED_PATH_BYTES = 8 << 20 };

static size_t trace_bytes(const struct mine *mine)
{
    const size_t width = mine_width(mine);
    const size_t bytes = mine->grid.rows * mine->grid.cols * cell_bytes(mine->grid.type);
    const bool pipelines =
        is_pipelined(mine) && bytes > CACHED_PATH_BYTES &&
        width > max_size(SLAB_TILE_ROWS, cells_in(8 * band_bytes(mine), mine->grid.type));
    if (pipelines || width > (mine->down ? widest(mine) : TALLEST_SLAB))
        return SIZE_MAX;
    /* Swept right, slab.c may add up to four vectors to a line of any width. */
    const bool is_padded = width > 128 || !mine->down;
    const size_t steps = mine_steps(mine);
    const size_t line = scores_bytes(width + (is_padded ? MOST_PADDING_PLACES : 0));
    const size_t table = mine->down && keeps_table(steps, width * sizeof(int16_t), 1)
                             ? (steps + 1) * min_size(line, LONGEST_TABLE_LINE)
                             : 0;
    return round_up(scratch_bytes(mine, width), CACHE_LINE) +
           max_size(divide_up(steps, CONE_STEPS) * line, table);
}

/* All the checkpoints are in one format, so wider lanes start again. */
static void trace(struct gold_path *path, void *scratch)
{
    const struct mine *mine = &path->mine;
    const size_t width = mine_width(mine);
    if (width * mine_steps(mine) <= FEW_CELLS_DOWN) {
        gold_plain_trace(path, scratch);
        return;
    }
    const bool known = path->place != BEST_PLACE;
    struct gold_checkpoints checkpoints = {
        .lines = (char *)scratch + round_up(scratch_bytes(mine, width), CACHE_LINE)};
    for (const struct format *format = first_format(mine);; format++) {
        struct gold_tile tile = {*mine,
                                 path->before,
                                 .keep_from = known ? path->place : 0,
                                 .kept = known ? 1 : width,
                                 .scratch = scratch,
                                 .checkpoints = &checkpoints};
        if ((mine->down ? format->down : format->slab)(&tile, lanes_memory(&tile), &path->score) ==
            LANES_FINISHED) {
            path->place = known ? path->place : checkpoints.end;
            format->cones(path, &checkpoints);
            return;
        }
        if (cell_is_float(format->type)) {
            _Static_assert((int)FALLBACK_STEPS == CONE_STEPS,
                           "its lines take the checkpoints' room");
            gold_fallback_trace(path, (int64_t *)checkpoints.lines, scratch);
            return;
        }
    }
}

/* ---- Games side by side ---- */

enum {
    LONGEST_GAME_ROW = 56,    /* in bytes; swept down, a longer one fills vectors by itself, */
    SMALL_GAME_BYTES = 2048,  /* unless the grid is so small that setting them up costs more */
    MOST_LOADED_CELLS = 4096, /* swept right, where they take a vector each: 256 KiB */
    LONGEST_STRIPE = 12,
};

static size_t game_lanes(const struct mine *mine)
{
    return cells_in(cell_is_float(mine->grid.type) ? VECTOR_BYTES : VECTOR_BYTES / 2,
                    mine->grid.type);
}

/* Stretches swept right take several lanes each, so that few rows are read at a time. */
static size_t share_for(const struct mine *mine, bool stretches)
{
    size_t share = 1;
    while (stretches && !mine->down && share < game_lanes(mine) &&
           share * LONGEST_STRIPE < mine->grid.rows)
        share *= 2;
    return share;
}

static size_t loaded_cells(const struct mine *mine)
{
    return mine->down
               ? LOADED_CELLS
               : mine->grid.rows * min_size(mine->grid.stride, round_up(mine->grid.cols, 16));
}

static size_t games_at_once(const struct mine *mine, bool stretches)
{
    const size_t width = mine_width(mine);
    const size_t row_bytes = mine->grid.cols * cell_bytes(mine->grid.type);
    const bool gains = mine->down
                           ? row_bytes <= LONGEST_GAME_ROW ||
                                 (!stretches && row_bytes * mine->grid.rows <= SMALL_GAME_BYTES)
                           : stretches || loaded_cells(mine) <= MOST_LOADED_CELLS;
    /* Stretches are joined by adding a constant, which is not exact for floats. */
    if (!gains || width > WIDEST_GAME || (stretches && cell_is_float(mine->grid.type)))
        return 1;
    return game_lanes(mine) / share_for(mine, stretches);
}

static size_t games_bytes(const struct mine *mine, bool stretches)
{
    if (stretches && !mine->down)
        return slab_bytes(round_up(divide_up(mine->grid.rows, share_for(mine, true)), 2) *
                          game_lanes(mine));
    return (mine_width(mine) + loaded_cells(mine) + 2 * 16) * VECTOR_BYTES;
}

static void advance_games(const struct gold_games *games)
{
    static gold_games_fn *const in_lanes[] = {
        IN_FORMAT(gold_games, 8, 16), IN_FORMAT(gold_games, 16, 32), IN_FORMAT(gold_games, 32, 64),
        IN_FORMAT(gold_games, float, 32), IN_FORMAT(gold_games, float, 64)};
    static gold_slab_games_fn *const in_slabs[] = {IN_FORMAT(gold_slab_games, 8, 16),
                                                   IN_FORMAT(gold_slab_games, 16, 32),
                                                   IN_FORMAT(gold_slab_games, 32, 64)};
    const struct mine *mine = &games->mine;
    if (games->stretches && !mine->down) {
        in_slabs[mine->grid.type](games, share_for(mine, true));
    } else if (!in_lanes[mine->grid.type](games)) {
        struct gold_tile tile = {*mine, .scratch = games->scratch};
        for (size_t game = 0; game < game_lanes(mine); game++) {
            tile.mine.grid.cells = games->cells[game];
            games->after[game] = gold_fallback_advance(&tile);
        }
    }
}

const struct gold_kernel FOR_ISA(gold_vector) = {blocking,      widest,      scratch_bytes,
                                                 advance,       trace_bytes, trace,
                                                 games_at_once, games_bytes, advance_games};
