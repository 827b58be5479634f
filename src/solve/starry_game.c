/* Setting up a game of Starry Field: its survey, its lanes and its first state. */
#include "starry_game.h"

#include "variant.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LARGEST_NUMBER = LODE_STAR - 1,
    LEAST_SHARED_COLS = 64,
    LEAST_SURVEYED_ROWS = 512, /* by one thread of several */
};

/* ---- The survey, and the lanes that it allows ---- */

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

static const struct starry_lanes *widest_lanes(const struct starry_kernel *kernel,
                                               const lode_grid *board)
{
    return board->rows < kernel->prunes_from
               ? lanes_holding(kernel, INT32_MAX)
               : lanes_for(kernel, board->rows, (int64_t)board->rows, LARGEST_NUMBER);
}

static size_t outlook_bytes(const lode_grid *board)
{
    return round_up(divide_up(board->rows, OUTLOOK_ROWS) * sizeof(struct starry_outlook),
                    CACHE_LINE);
}

static size_t survey_bytes(const lode_grid *board, size_t threads)
{
    return outlook_bytes(board) + threads * starry_survey_bytes(board->cols);
}

/*
 * Threads survey slabs of rows as if each were a board. Outlooks are only bounds, so adding those
 * of the slabs below keeps them true, though a little less tight.
 */
struct survey {
    const struct starry_game *game;
    size_t slab_rows;
    struct starry_outlook *outlooks;
    _Atomic int largest;
};

static void survey_slabs(void *context, size_t first, size_t end, size_t member)
{
    struct survey *survey = context;
    const lode_grid *board = survey->game->board;
    for (size_t top = first * survey->slab_rows; top < end * survey->slab_rows;
         top += survey->slab_rows) {
        const lode_grid slab =
            grid_part(board, top, 0, min_size(survey->slab_rows, board->rows - top), board->cols);
        const int largest = lanes_holding(survey->game->kernel, LARGEST_NUMBER * (int64_t)slab.rows)
                                ->survey(&slab, survey->outlooks + top / OUTLOOK_ROWS,
                                         (char *)survey->outlooks + survey_bytes(board, member));
        for (int seen = survey->largest; largest > seen;)
            if (atomic_compare_exchange_weak(&survey->largest, &seen, largest))
                break;
    }
}

static void survey_together(struct starry_game *game, struct survey *survey, size_t slabs)
{
    const size_t rows = game->board->rows, count = divide_up(rows, OUTLOOK_ROWS);
    const size_t each = divide_up(count, slabs);
    survey->slab_rows = each * OUTLOOK_ROWS;
    team_share(game->team, divide_up(count, each), 1, survey_slabs, survey);
    for (size_t i = (count - 1) / each * each; i-- > 0;) {
        const struct starry_outlook below = survey->outlooks[(i / each + 1) * each];
        survey->outlooks[i].most_sum += below.most_sum;
        survey->outlooks[i].sure_sum += below.sure_sum;
        survey->outlooks[i].most_stars += below.most_stars;
    }
}

static void choose_lanes(struct starry_game *game, void *memory, size_t threads)
{
    const struct starry_kernel *kernel = game->kernel;
    const size_t rows = game->board->rows;
    game->lanes = widest_lanes(kernel, game->board);
    if (rows >= kernel->prunes_from) {
        struct survey survey = {game, rows, memory, 0};
        const size_t least_rows = game->solver->tiny_blocks ? OUTLOOK_ROWS : LEAST_SURVEYED_ROWS;
        if (threads > 1 && rows >= 2 * least_rows)
            survey_together(game, &survey, min_size(threads, rows / least_rows));
        else
            survey_slabs(&survey, 0, 1, 0);
        game->outlooks = memory, game->largest = survey.largest;
        game->lanes = lanes_for(kernel, rows, game->outlooks[0].most_stars, game->largest);
    }
    game->blocks = divide_up(game->board->cols * game->lanes->lane_bytes, BLOCK_BYTES);
    game->tile_blocks = game->solver->tiny_blocks ? 1 : kernel->tile_blocks;
}

/* ---- Starting ---- */

static size_t tables_bytes(size_t blocks)
{
    return round_up(blocks * (2 * sizeof(struct starry_band) + sizeof(struct starry_plan)),
                    CACHE_LINE);
}

/* Before the first row, every column has the multiplier 1 and the score 0: one plane serves all. */
static void set_first_state(struct starry_game *game, void *tables, char *planes)
{
    struct starry_band *bands = tables;
    game->window = (struct starry_blocks){0, game->blocks};
    game->state = (struct starry_state){bands, memset(planes, 0, BLOCK_BYTES), 0, game->blocks};
    game->spare.bands = bands + game->blocks;
    game->plans = (struct starry_plan *)(bands + 2 * game->blocks);
    for (size_t block = 0; block < game->blocks; block++)
        bands[block] = (struct starry_band){1, 1, 0};
}

lode_status starry_start(struct starry_game *game)
{
    const size_t threads = team_size(game->team);
    void *memory =
        solver_scratch(game->solver, SCRATCH_OUTLOOKS, survey_bytes(game->board, threads));
    if (!memory)
        return LODE_ERROR_MEMORY;
    choose_lanes(game, memory, threads);
    void *tables = solver_scratch(game->solver, SCRATCH_BANDS, tables_bytes(game->blocks));
    char *planes = solver_scratch(game->solver, SCRATCH_EVEN_STATE, BLOCK_BYTES);
    if (!tables || !planes)
        return LODE_ERROR_MEMORY;
    set_first_state(game, tables, planes);
    return LODE_OK;
}

static size_t most_state_bytes(size_t blocks, const lode_grid *board)
{
    return times(blocks * BLOCK_BYTES, starry_most_planes(board));
}

void starry_start_in(struct starry_game *game, void *scratch)
{
    choose_lanes(game, scratch, 1);
    char *tables = (char *)scratch + survey_bytes(game->board, 1);
    char *planes = tables + tables_bytes(game->blocks);
    set_first_state(game, tables, planes);
    game->spare.planes = planes + most_state_bytes(game->blocks, game->board);
    game->tile_scratch = planes + 2 * most_state_bytes(game->blocks, game->board);
}

/* ---- Sizes ---- */

static size_t most_blocks(const struct starry_kernel *kernel, const lode_grid *board)
{
    return divide_up(board->cols * widest_lanes(kernel, board)->lane_bytes, BLOCK_BYTES);
}

static size_t most_bytes(const struct starry_kernel *kernel, const lode_grid *board, size_t threads)
{
    const size_t blocks = most_blocks(kernel, board);
    return plus(plus(survey_bytes(board, threads) + tables_bytes(blocks),
                     times(2, most_state_bytes(blocks, board))),
                times(threads, starry_tile_bytes(kernel->tile_blocks, starry_most_planes(board))));
}

size_t starry_fixed_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    return most_bytes(kernel, board, 1);
}

size_t starry_most_saved_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    const size_t blocks = most_blocks(kernel, board);
    return plus(starry_header_bytes(blocks), most_state_bytes(blocks, board));
}

struct demand starry_demand(const lode_solver *solver, const lode_grid *board)
{
    return demand_for(solver, LODE_STARRY, LODE_U8, board->rows * board->cols,
                      board->cols / (solver->tiny_blocks ? 8 : LEAST_SHARED_COLS));
}

struct need starry_game_need(const struct starry_kernel *kernel, const lode_grid *board,
                             size_t threads)
{
    const size_t fewest_blocks = divide_up(board->cols * kernel->lanes[0]->lane_bytes, BLOCK_BYTES);
    return (struct need){
        survey_bytes(board, 1) + tables_bytes(fewest_blocks) +
            fewest_blocks * BLOCK_BYTES * SHALLOWEST_TILE,
        plus(starry_roomy(most_bytes(kernel, board, threads)), team_bytes((int)threads))};
}
