/*
 * Starry Field across tiles: a few rows at a time, with one barrier between them.
 *
 * The states grow as the bands do. Only the calling thread may allocate, so before each turn every
 * thread works out the same need from the bands, and all wait if the calling thread must act.
 */
#include "drivers.h"
#include "team.h"
#include "variant.h"

#include <string.h>

enum { LARGEST_NUMBER = LODE_STAR - 1, NARROWEST_BLOCK = BLOCK_BYTES / sizeof(int64_t) };

bool starry_has_stars(const lode_grid *board)
{
    for (size_t row = 0; row < board->rows; row++)
        if (memchr(grid_part(board, row, 0, 1, board->cols).cells, LODE_STAR, board->cols))
            return true;
    return false;
}

/* ---- States ---- */

static size_t bands_bytes(size_t blocks)
{
    return round_up(blocks * sizeof(struct starry_band), CACHE_LINE);
}

size_t starry_state_bytes(size_t blocks, size_t planes)
{
    return plus(bands_bytes(blocks), times(blocks * BLOCK_BYTES, planes));
}

struct starry_state starry_state_in(void *memory, size_t blocks, size_t planes)
{
    return (struct starry_state){memory, (char *)memory + bands_bytes(blocks), planes};
}

void starry_state_copy(const struct starry_state *to, const struct starry_state *from,
                       size_t blocks)
{
    for (size_t block = 0; block < blocks; block++) {
        to->bands[block] = from->bands[block];
        memcpy(starry_plane(to, block, 0), starry_plane(from, block, 0),
               (size_t)from->bands[block].count * BLOCK_BYTES);
    }
}

/* Gives the spare state room for `planes` planes, in the scratch that the other is not using. */
static bool grow_spare(lode_solver *solver, struct starry_game *game, size_t planes)
{
    const bool even_in_use = (char *)game->state.bands == solver->scratch[SCRATCH_EVEN_STATE].start;
    void *memory = solver_scratch(solver, even_in_use ? SCRATCH_ODD_STATE : SCRATCH_EVEN_STATE,
                                  starry_state_bytes(game->blocks, planes));
    if (memory)
        game->spare = starry_state_in(memory, game->blocks, planes);
    return memory != NULL;
}

static void swap_states(struct starry_game *game)
{
    const struct starry_state done = game->state;
    game->state = game->spare;
    game->spare = done;
}

lode_status starry_restore(lode_solver *solver, struct starry_game *game, size_t row,
                           const struct starry_state *saved)
{
    if (game->spare.capacity < saved->capacity && !grow_spare(solver, game, saved->capacity))
        return LODE_ERROR_MEMORY;
    starry_state_copy(&game->spare, saved, game->blocks);
    swap_states(game);
    game->row = row;
    return LODE_OK;
}

/* Before the first row, every column has the multiplier 1 and the score 0. */
static void set_first_state(const struct starry_game *game)
{
    for (size_t block = 0; block < game->blocks; block++) {
        game->state.bands[block] = (struct starry_band){1, 1};
        memset(starry_plane(&game->state, block, 0), 0, BLOCK_BYTES);
    }
}

/* ---- Choosing the lanes ---- */

static const struct starry_lanes *lanes_holding(const struct starry_kernel *kernel, int64_t bound)
{
    const struct starry_lanes *const *lanes = kernel->lanes;
    while ((*lanes)->lane_bytes < sizeof bound && bound >> (8 * (*lanes)->lane_bytes - 1) != 0)
        lanes++;
    return *lanes;
}

/*
 * A path with k stars has rows - k numbers, none multiplied by more than k + 1, which is worst with
 * half the rows starred. An unreached state may lie a tile's depth above the highest real one, and
 * gains for that many rows. Counting the largest number as at least 1 covers the planes' indices.
 */
static const struct starry_lanes *lanes_for(const struct starry_kernel *kernel, size_t rows,
                                            int64_t most_stars, int64_t largest)
{
    const int64_t stars = min_i64(most_stars, (int64_t)rows / 2);
    const int64_t depth = min_i64((int64_t)rows, DEEPEST_TILE);
    const int64_t score = (stars + 1) * ((int64_t)rows - stars);
    const int64_t drift = depth * (most_stars + 1 + depth);
    return lanes_holding(kernel, max_i64(largest, 1) * max_i64(score, drift));
}

static size_t outlook_bytes(const lode_grid *board)
{
    return round_up(divide_up(board->rows, OUTLOOK_ROWS) * sizeof(struct starry_outlook),
                    CACHE_LINE);
}

static void survey(const lode_solver *solver, struct starry_game *game, void *memory)
{
    const struct starry_kernel *kernel = game->kernel;
    const size_t rows = game->board->rows;
    game->lanes = lanes_for(kernel, rows, (int64_t)rows, LARGEST_NUMBER);
    if (kernel->prunes || game->lanes != kernel->lanes[0]) {
        game->outlooks = memory;
        const int largest =
            lanes_holding(kernel, LARGEST_NUMBER * (int64_t)rows)
                ->survey(game->board, memory, (char *)memory + outlook_bytes(game->board));
        game->lanes = lanes_for(kernel, rows, game->outlooks[0].most_stars, largest);
    }
    game->blocks = divide_up(game->board->cols * game->lanes->lane_bytes, BLOCK_BYTES);
    game->tile_blocks = solver->tiny_blocks ? 1 : kernel->tile_blocks;
}

static size_t survey_bytes(const lode_grid *board)
{
    return outlook_bytes(board) + round_up(starry_survey_bytes(board->cols), CACHE_LINE);
}

lode_status starry_start(lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board, struct starry_game *game)
{
    *game = (struct starry_game){.kernel = kernel, .board = board};
    void *memory = solver_scratch(solver, SCRATCH_OUTLOOKS, survey_bytes(board));
    if (!memory)
        return LODE_ERROR_MEMORY;
    survey(solver, game, memory);
    if (!grow_spare(solver, game, 1))
        return LODE_ERROR_MEMORY;
    swap_states(game);
    set_first_state(game);
    return LODE_OK;
}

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
    swap_states(game);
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

/* A quarter more than is needed, so that growing is rare; no band is taller than the rows allow. */
static size_t with_headroom(size_t planes, size_t rows)
{
    return min_size(planes + planes / 4, rows + 1 + DEEPEST_TILE);
}

static lode_status make_room(struct job *job, struct starry_game *game, size_t planes,
                             size_t threads)
{
    const size_t roomy = with_headroom(planes, game->board->rows);
    if (job->scratch_planes < planes) {
        job->scratch_planes = roomy;
        job->scratch = solver_scratch(job->solver, SCRATCH_TILES,
                                      threads * starry_tile_bytes(game->tile_blocks, roomy));
    }
    if (!job->scratch || (game->spare.capacity < planes && !grow_spare(job->solver, game, roomy)))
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

size_t starry_most_state_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    const size_t lane_bytes =
        lanes_for(kernel, board->rows, (int64_t)board->rows, LARGEST_NUMBER)->lane_bytes;
    return starry_state_bytes(divide_up(board->cols * lane_bytes, BLOCK_BYTES),
                              board->rows + 1 + DEEPEST_TILE);
}

static size_t most_tile_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    return starry_tile_bytes(kernel->tile_blocks, board->rows + 1 + DEEPEST_TILE);
}

size_t starry_alone_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    return plus(times(2, starry_most_state_bytes(kernel, board)),
                survey_bytes(board) + most_tile_bytes(kernel, board));
}

struct need starry_need(const lode_solver *solver, const struct starry_kernel *kernel,
                        const lode_grid *board)
{
    const size_t threads =
        (size_t)threads_for(solver, board, divide_up(board->cols, NARROWEST_BLOCK));
    const size_t fewest_blocks = divide_up(board->cols * kernel->lanes[0]->lane_bytes, BLOCK_BYTES);
    return (struct need){
        survey_bytes(board) + starry_state_bytes(fewest_blocks, OUTLOOK_ROWS),
        plus(starry_alone_bytes(kernel, board), times(threads, most_tile_bytes(kernel, board)))};
}

int64_t starry_alone(const lode_solver *solver, const struct starry_kernel *kernel,
                     const lode_grid *board, void *scratch)
{
    struct starry_game game = {.kernel = kernel, .board = board};
    survey(solver, &game, scratch);
    const size_t planes = board->rows + 1 + DEEPEST_TILE;
    const size_t state_bytes = starry_state_bytes(game.blocks, planes);
    char *memory = (char *)scratch + survey_bytes(board);
    game.state = starry_state_in(memory, game.blocks, planes);
    game.spare = starry_state_in(memory + state_bytes, game.blocks, planes);
    set_first_state(&game);
    for (; game.row < board->rows; end_turn(&game))
        game.best = play_blocks(&game, 0, game.blocks, memory + 2 * state_bytes);
    return game.best;
}
