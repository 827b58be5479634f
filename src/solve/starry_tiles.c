/*
 * Starry Field across tiles: a few rows at a time, in one round of the team. The states grow as the
 * bands do, so the leader makes room before each turn.
 */
#include "starry_game.h"

#include <stdatomic.h>

enum { NARROWEST_BLOCK = BLOCK_BYTES / sizeof(int64_t), SHARES_A_THREAD = 32 };

/* ---- Playing ---- */

/* Plays the next turn on the blocks from `first` up to `end`, in tiles of nearly equal width. */
static int64_t play_blocks(const struct starry_game *game, size_t first, size_t end, void *scratch)
{
    struct starry_tile tile = {
        .board = game->board,
        .row = game->row,
        .depth = min_size(game->lanes->depth, game->board->rows - game->row),
        .before = &game->state,
        .after = &game->spare,
        .scratch = scratch,
        .prunes = game->outlooks != NULL,
    };
    if (game->outlooks && tile.row + tile.depth < game->board->rows)
        tile.outlook = game->outlooks[(tile.row + tile.depth) / OUTLOOK_ROWS];
    const size_t tiles = divide_up(end - first, game->tile_blocks);
    int64_t best = 0;
    for (size_t i = 0; i < tiles; i++) {
        tile.first_block = first + share_start(end - first, tiles, i);
        tile.end_block = first + share_start(end - first, tiles, i + 1);
        best = max_i64(best, game->lanes->advance(&tile));
    }
    return best;
}

static void end_turn(struct starry_game *game)
{
    game->row = min_size(game->row + game->lanes->depth, game->board->rows);
    starry_swap_states(game);
}

/* Enough planes for any tile of the next turn, which lies within two of these fixed strides. */
static size_t planes_needed(const struct starry_game *game)
{
    size_t planes = 0;
    for (size_t first = 0; first < game->blocks; first += game->tile_blocks) {
        const size_t end = min_size(first + 2 * game->tile_blocks + 1, game->blocks);
        planes = max_size(planes, starry_band_union(game->state.bands, first, end).count);
    }
    return planes + game->lanes->depth;
}

struct job {
    lode_solver *solver;
    struct starry_game *game;
    size_t end;
    size_t shares;
    char *scratch;
    size_t scratch_planes;
    _Atomic int64_t best;
};

/* Where a share's blocks start, so that all have about as many planes. */
static size_t share_by_planes(const struct starry_game *game, size_t shares, size_t share)
{
    if (share == 0 || share == shares)
        return share ? game->blocks : 0;
    const size_t depth = game->lanes->depth;
    size_t total = 0, block = 0;
    for (size_t i = 0; i < game->blocks; i++)
        total += game->state.bands[i].count + depth;
    for (size_t sum = 0; sum < share_start(total, shares, share); block++)
        sum += game->state.bands[block].count + depth;
    return block;
}

static bool make_room(struct job *job, size_t threads)
{
    struct starry_game *game = job->game;
    const size_t planes = planes_needed(game);
    /* A quarter more than is needed, so that growing is rare. */
    const size_t roomy = min_size(planes + planes / 4, starry_most_planes(game->board));
    if (job->scratch_planes < planes) {
        job->scratch_planes = roomy;
        job->scratch = solver_scratch(job->solver, SCRATCH_TILES,
                                      threads * starry_tile_bytes(game->tile_blocks, roomy));
    }
    return job->scratch &&
           (game->spare.capacity >= planes || starry_grow_spare(job->solver, game, roomy));
}

static void play_shares(void *context, size_t first, size_t end, size_t member)
{
    struct job *job = context;
    const struct starry_game *game = job->game;
    const int64_t best = play_blocks(
        game, share_by_planes(game, job->shares, first), share_by_planes(game, job->shares, end),
        job->scratch + member * starry_tile_bytes(game->tile_blocks, job->scratch_planes));
    for (int64_t seen = job->best; best > seen;)
        atomic_compare_exchange_weak(&job->best, &seen, best);
}

static lode_status lead(void *context, struct team *team)
{
    struct job *job = context;
    struct starry_game *game = job->game;
    job->shares = team_size(team) == 1 ? 1 : SHARES_A_THREAD * team_size(team);
    while (game->row < job->end) {
        if (!make_room(job, team_size(team)))
            return LODE_ERROR_MEMORY;
        job->best = 0;
        team_share(team, job->shares, job->shares, play_shares, job);
        game->best = job->best;
        end_turn(game);
        if (!solver_go_on(job->solver, game->row, game->board->rows))
            return LODE_CANCELLED;
    }
    return LODE_OK;
}

static struct crowd crowd_of(const lode_solver *solver, const lode_grid *board, size_t blocks)
{
    const size_t least_blocks = solver->tiny_blocks ? 1 : 4;
    return crowd_for(solver, LODE_STARRY, LODE_U8, board->rows * board->cols,
                     blocks / least_blocks);
}

struct crowd starry_crowd(const lode_solver *solver, const struct starry_game *game)
{
    return crowd_of(solver, game->board, game->blocks);
}

lode_status starry_play(lode_solver *solver, struct starry_game *game, size_t end)
{
    return team_run(solver, starry_crowd(solver, game), lead,
                    &(struct job){.solver = solver, .game = game, .end = end});
}

/* ---- Sizes, and small boards ---- */

static size_t most_tile_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    return starry_tile_bytes(kernel->tile_blocks, starry_most_planes(board));
}

size_t starry_alone_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    return plus(times(2, starry_most_state_bytes(kernel, board)),
                starry_start_bytes(board) + most_tile_bytes(kernel, board));
}

struct need starry_need(const lode_solver *solver, const struct starry_kernel *kernel,
                        const lode_grid *board)
{
    const size_t threads =
        (size_t)crowd_of(solver, board, divide_up(board->cols, NARROWEST_BLOCK)).threads;
    const size_t fewest_blocks = divide_up(board->cols * kernel->lanes[0]->lane_bytes, BLOCK_BYTES);
    return (struct need){starry_start_bytes(board) +
                             starry_state_bytes(fewest_blocks, OUTLOOK_ROWS),
                         plus(plus(starry_alone_bytes(kernel, board), team_bytes((int)threads)),
                              times(threads, most_tile_bytes(kernel, board)))};
}

int64_t starry_alone(const lode_solver *solver, const struct starry_kernel *kernel,
                     const lode_grid *board, void *scratch)
{
    struct starry_game game;
    void *tile_scratch = starry_start_in(solver, kernel, board, &game, scratch);
    for (; game.row < board->rows; end_turn(&game))
        game.best = play_blocks(&game, 0, game.blocks, tile_scratch);
    return game.best;
}
