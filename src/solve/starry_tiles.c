/*
 * Starry Field across tiles: a few rows at a time, with one barrier between them.
 *
 * The states grow as the bands do. Only the calling thread may allocate, so before each turn every
 * thread works out the same need from the bands, and all wait if the calling thread must act.
 */
#include "starry_game.h"
#include "team.h"

#include <string.h>

enum { NARROWEST_BLOCK = BLOCK_BYTES / sizeof(int64_t) };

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

/* Where a member's blocks start (`end` 0) or end (1), so that all have about as many planes. */
static size_t share_by_planes(const struct starry_game *game, const struct member *member,
                              size_t end)
{
    if (member->index + end == 0 || member->index + end == member->size)
        return end * game->blocks;
    const size_t depth = game->lanes->depth;
    size_t total = 0, block = 0;
    for (size_t i = 0; i < game->blocks; i++)
        total += game->state.bands[i].count + depth;
    for (size_t sum = 0; sum < team_share(member, total, end); block++)
        sum += game->state.bands[block].count + depth;
    return block;
}

struct job {
    lode_solver *solver;
    struct starry_game *game;
    size_t end;
    char *scratch;
    size_t scratch_planes;
    int64_t *bests;
};

static lode_status make_room(struct job *job, struct starry_game *game, size_t planes,
                             size_t threads)
{
    /* A quarter more than is needed, so that growing is rare. */
    const size_t roomy = min_size(planes + planes / 4, starry_most_planes(game->board));
    if (job->scratch_planes < planes) {
        job->scratch_planes = roomy;
        job->scratch = solver_scratch(job->solver, SCRATCH_TILES,
                                      threads * starry_tile_bytes(game->tile_blocks, roomy));
    }
    if (!job->scratch ||
        (game->spare.capacity < planes && !starry_grow_spare(job->solver, game, roomy)))
        return LODE_ERROR_MEMORY;
    job->game->spare = game->spare;
    return LODE_OK;
}

static void play_share(void *context, struct member *member)
{
    struct job *job = context;
    struct starry_game game = *job->game;
    while (game.row < job->end) {
        const size_t planes = planes_needed(&game);
        if (game.spare.capacity < planes || job->scratch_planes < planes) {
            team_meet(member, LODE_OK);
            if (!team_meet(member, member->index == 0 ? make_room(job, &game, planes, member->size)
                                                      : LODE_OK))
                return;
            game.spare = job->game->spare;
        }
        job->bests[member->index] =
            play_blocks(&game, share_by_planes(&game, member, 0), share_by_planes(&game, member, 1),
                        job->scratch + member->index * starry_tile_bytes(game.tile_blocks,
                                                                         job->scratch_planes));
        end_turn(&game);
        if (!team_meet_with_progress(member, game.row, game.board->rows))
            return;
    }
    if (member->index == 0)
        *job->game = game;
}

static int threads_for(const lode_solver *solver, const lode_grid *board, size_t blocks)
{
    const size_t least_blocks = solver->tiny_blocks ? 1 : 4;
    return solver_threads(solver, LODE_STARRY, board->rows * board->cols, blocks / least_blocks);
}

lode_status starry_play(lode_solver *solver, struct starry_game *game, size_t end)
{
    const int threads = threads_for(solver, game->board, game->blocks);
    struct job job = {.solver = solver, .game = game, .end = end};
    job.bests = solver_scratch(solver, SCRATCH_LINES, (size_t)threads * sizeof *job.bests);
    if (!job.bests)
        return LODE_ERROR_MEMORY;
    memset(job.bests, 0, (size_t)threads * sizeof *job.bests);
    const lode_status status = team_run(solver, threads, play_share, &job);
    game->best = 0;
    for (int i = 0; i < threads; i++)
        game->best = max_i64(game->best, job.bests[i]);
    return status;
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
        (size_t)threads_for(solver, board, divide_up(board->cols, NARROWEST_BLOCK));
    const size_t fewest_blocks = divide_up(board->cols * kernel->lanes[0]->lane_bytes, BLOCK_BYTES);
    return (struct need){
        starry_start_bytes(board) + starry_state_bytes(fewest_blocks, OUTLOOK_ROWS),
        plus(starry_alone_bytes(kernel, board), times(threads, most_tile_bytes(kernel, board)))};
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
