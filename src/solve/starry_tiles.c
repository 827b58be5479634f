/*
 * A row of Starry Field tiles, which takes the states a few rows down in one round of the team.
 * Tiles lie only where some state is alive, and the team's leader plans them and makes room for
 * their planes beforehand.
 */
#include "starry_sweep.h"

#include <stdatomic.h>

enum {
    LEAST_SHARED_BLOCKS = 4,
    LEAST_SHARED_PLANES = 512, /* of a block each; fewer take under 20 microseconds */
    TAKES_A_THREAD = 4,
};

struct tile_row {
    const struct starry_sweep *sweep;
    size_t tiles;
    size_t planes;  /* that they may write */
    size_t tallest; /* the most planes of any */
    _Atomic int64_t best;
};

/* The narrowest band that holds those of these blocks, and of one more on each side. */
static struct starry_band band_around(const struct starry_state *state, struct starry_blocks blocks)
{
    size_t low = UINT32_MAX, top = 0;
    for (size_t block = max_size(blocks.first, state->first + 1) - 1;
         block < min_size(blocks.end + 1, state->end); block++) {
        const struct starry_band band = state->bands[block];
        if (band.count > 0)
            low = min_size(low, band.low), top = max_size(top, band.low + band.count);
    }
    return (struct starry_band){(uint32_t)low, (uint32_t)(top - min_size(top, low)), 0};
}

/* Cuts a run of blocks into tiles of nearly equal width. */
static void plan_run(struct tile_row *tile_row, size_t first, size_t count, size_t threads)
{
    const struct starry_sweep *sweep = tile_row->sweep;
    const size_t tiles = max_size(divide_up(count, sweep->tile_blocks),
                                  min_size(threads, count / LEAST_SHARED_BLOCKS));
    for (size_t left = tiles, end = first + count; left > 0; left--) {
        const size_t width = left == 1 ? end - first : (end - first) / left;
        struct starry_plan *plan = &sweep->plans[tile_row->tiles++];
        plan->blocks = (struct starry_blocks){first, first + width};
        plan->band = band_around(&sweep->state, plan->blocks);
        plan->band.start = tile_row->planes;
        tile_row->planes += width * (plan->band.count + sweep->lanes->depth);
        tile_row->tallest = max_size(tile_row->tallest, plan->band.count + sweep->lanes->depth);
        first += width;
    }
}

/* A path crosses at most one block in a tile's depth. */
static bool is_in_reach(const struct starry_state *state, size_t block)
{
    return starry_band_of(state, block).count > 0 || starry_band_of(state, block - 1).count > 0 ||
           starry_band_of(state, block + 1).count > 0;
}

static void plan_tiles(struct starry_sweep *sweep, struct tile_row *tile_row, size_t threads)
{
    struct starry_state *after = &sweep->spare;
    after->first = max_size(sweep->state.first, sweep->window.first + 1) - 1;
    after->end = min_size(sweep->state.end + 1, sweep->window.end);
    for (size_t block = after->first; block < after->end;) {
        const size_t first = block;
        while (block < after->end && is_in_reach(&sweep->state, block))
            block++;
        if (block > first)
            plan_run(tile_row, first, block - first, threads);
        else
            after->bands[block++] = (struct starry_band){0};
    }
}

static void advance_tiles(void *context, size_t first, size_t end, size_t member)
{
    struct tile_row *tile_row = context;
    const struct starry_sweep *sweep = tile_row->sweep;
    struct starry_tile tile = {
        .board = sweep->board,
        .row = sweep->row,
        .depth = min_size(sweep->lanes->depth, sweep->board->rows - sweep->row),
        .before = &sweep->state,
        .after = &sweep->spare,
        .scratch = sweep->tile_scratch +
                   member * starry_tile_bytes(sweep->kernel->tile_blocks, tile_row->tallest),
    };
    const size_t bottom = tile.row + tile.depth;
    tile.prunes = sweep->limits && (bottom % LIMITS_SPACING == 0 || bottom == sweep->board->rows);
    if (tile.prunes && bottom < sweep->board->rows)
        tile.limits = sweep->limits[bottom / LIMITS_SPACING];
    int64_t best = 0;
    for (const struct starry_plan *plan = sweep->plans + first; plan < sweep->plans + end; plan++) {
        tile.first_block = plan->blocks.first, tile.end_block = plan->blocks.end;
        tile.band = plan->band;
        best = max_i64(best, sweep->lanes->advance(&tile));
    }
    for (int64_t seen = tile_row->best; best > seen;)
        if (atomic_compare_exchange_weak(&tile_row->best, &seen, best))
            break;
}

lode_status starry_advance_tiles(struct starry_sweep *sweep)
{
    const size_t threads = sweep->team ? team_size(sweep->team) : 1;
    struct tile_row tile_row = {.sweep = sweep};
    plan_tiles(sweep, &tile_row, threads);
    if (sweep->team &&
        !(starry_grow_spare(sweep, tile_row.planes) &&
          starry_grow_tile_scratch(
              sweep, threads * starry_tile_bytes(sweep->kernel->tile_blocks, tile_row.tallest))))
        return LODE_ERROR_MEMORY;
    if (threads > 1 && (tile_row.planes >= LEAST_SHARED_PLANES || sweep->solver->tiny_blocks))
        team_share(sweep->team, tile_row.tiles, divide_up(tile_row.tiles, TAKES_A_THREAD * threads),
                   advance_tiles, &tile_row);
    else
        advance_tiles(&tile_row, 0, tile_row.tiles, 0);

    const struct starry_state done = sweep->state;
    sweep->state = sweep->spare, sweep->spare = done;
    starry_trim(sweep);
    sweep->row = min_size(sweep->row + sweep->lanes->depth, sweep->board->rows);
    sweep->best = tile_row.best;
    return LODE_OK;
}
