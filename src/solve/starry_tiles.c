/*
 * A turn of Starry Field: a few rows, in one round of the team. Tiles lie only where some state is
 * alive, and the leader plans them and makes room for their planes beforehand.
 */
#include "starry_game.h"

#include <stdatomic.h>

enum {
    LEAST_SHARED_BLOCKS = 4,
    LEAST_SHARED_PLANES = 512, /* of a block each; fewer take under 20 microseconds */
    TAKES_A_THREAD = 4,
};

struct turn {
    const struct starry_game *game;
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
static void plan_run(struct turn *turn, size_t first, size_t count, size_t threads)
{
    const struct starry_game *game = turn->game;
    const size_t tiles = max_size(divide_up(count, game->tile_blocks),
                                  min_size(threads, count / LEAST_SHARED_BLOCKS));
    for (size_t left = tiles, end = first + count; left > 0; left--) {
        const size_t width = left == 1 ? end - first : (end - first) / left;
        struct starry_plan *plan = &game->plans[turn->tiles++];
        plan->blocks = (struct starry_blocks){first, first + width};
        plan->band = band_around(&game->state, plan->blocks);
        plan->band.start = turn->planes;
        turn->planes += width * (plan->band.count + game->lanes->depth);
        turn->tallest = max_size(turn->tallest, plan->band.count + game->lanes->depth);
        first += width;
    }
}

/* A path crosses at most one block in a turn. */
static bool is_in_reach(const struct starry_state *state, size_t block)
{
    return starry_band_of(state, block).count > 0 || starry_band_of(state, block - 1).count > 0 ||
           starry_band_of(state, block + 1).count > 0;
}

static void plan_tiles(struct starry_game *game, struct turn *turn, size_t threads)
{
    struct starry_state *after = &game->spare;
    after->first = max_size(game->state.first, game->window.first + 1) - 1;
    after->end = min_size(game->state.end + 1, game->window.end);
    for (size_t block = after->first; block < after->end;) {
        const size_t first = block;
        while (block < after->end && is_in_reach(&game->state, block))
            block++;
        if (block > first)
            plan_run(turn, first, block - first, threads);
        else
            after->bands[block++] = (struct starry_band){0};
    }
}

static void play_tiles(void *context, size_t first, size_t end, size_t member)
{
    struct turn *turn = context;
    const struct starry_game *game = turn->game;
    struct starry_tile tile = {
        .board = game->board,
        .row = game->row,
        .depth = min_size(game->lanes->depth, game->board->rows - game->row),
        .before = &game->state,
        .after = &game->spare,
        .scratch = game->tile_scratch +
                   member * starry_tile_bytes(game->kernel->tile_blocks, turn->tallest),
    };
    const size_t bottom = tile.row + tile.depth;
    tile.prunes = game->outlooks && (bottom % OUTLOOK_ROWS == 0 || bottom == game->board->rows);
    if (tile.prunes && bottom < game->board->rows)
        tile.outlook = game->outlooks[bottom / OUTLOOK_ROWS];
    int64_t best = 0;
    for (const struct starry_plan *plan = game->plans + first; plan < game->plans + end; plan++) {
        tile.first_block = plan->blocks.first, tile.end_block = plan->blocks.end;
        tile.band = plan->band;
        best = max_i64(best, game->lanes->advance(&tile));
    }
    for (int64_t seen = turn->best; best > seen;)
        if (atomic_compare_exchange_weak(&turn->best, &seen, best))
            break;
}

lode_status starry_turn(struct starry_game *game)
{
    const size_t threads = game->team ? team_size(game->team) : 1;
    struct turn turn = {.game = game};
    plan_tiles(game, &turn, threads);
    if (game->team &&
        !(starry_grow_spare(game, turn.planes) &&
          starry_grow_tile_scratch(
              game, threads * starry_tile_bytes(game->kernel->tile_blocks, turn.tallest))))
        return LODE_ERROR_MEMORY;
    if (threads > 1 && (turn.planes >= LEAST_SHARED_PLANES || game->solver->tiny_blocks))
        team_share(game->team, turn.tiles, divide_up(turn.tiles, TAKES_A_THREAD * threads),
                   play_tiles, &turn);
    else
        play_tiles(&turn, 0, turn.tiles, 0);

    const struct starry_state done = game->state;
    game->state = game->spare, game->spare = done;
    starry_trim(game);
    game->row = min_size(game->row + game->lanes->depth, game->board->rows);
    game->best = turn.best;
    return LODE_OK;
}
