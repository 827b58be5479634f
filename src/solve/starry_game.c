/* Setting up a game of Starry Field: its survey, its lanes, and the memory of its two states. */
#include "starry_game.h"

#include "variant.h"

#include <string.h>

enum { LARGEST_NUMBER = LODE_STAR - 1 };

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

bool starry_grow_spare(lode_solver *solver, struct starry_game *game, size_t planes)
{
    const bool even_in_use = (char *)game->state.bands == solver->scratch[SCRATCH_EVEN_STATE].start;
    void *memory = solver_scratch(solver, even_in_use ? SCRATCH_ODD_STATE : SCRATCH_EVEN_STATE,
                                  starry_state_bytes(game->blocks, planes));
    if (memory)
        game->spare = starry_state_in(memory, game->blocks, planes);
    return memory != NULL;
}

void starry_swap_states(struct starry_game *game)
{
    const struct starry_state done = game->state;
    game->state = game->spare;
    game->spare = done;
}

lode_status starry_restore(lode_solver *solver, struct starry_game *game, size_t row,
                           const struct starry_state *saved)
{
    if (game->spare.capacity < saved->capacity && !starry_grow_spare(solver, game, saved->capacity))
        return LODE_ERROR_MEMORY;
    starry_state_copy(&game->spare, saved, game->blocks);
    starry_swap_states(game);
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
    if (rows >= kernel->prunes_from || game->lanes != kernel->lanes[0]) {
        game->outlooks = memory;
        const int largest =
            lanes_holding(kernel, LARGEST_NUMBER * (int64_t)rows)
                ->survey(game->board, memory, (char *)memory + outlook_bytes(game->board));
        game->lanes = lanes_for(kernel, rows, game->outlooks[0].most_stars, largest);
    }
    game->blocks = divide_up(game->board->cols * game->lanes->lane_bytes, BLOCK_BYTES);
    game->tile_blocks = solver->tiny_blocks ? 1 : kernel->tile_blocks;
}

size_t starry_start_bytes(const lode_grid *board)
{
    return outlook_bytes(board) + round_up(starry_survey_bytes(board->cols), CACHE_LINE);
}

lode_status starry_start(lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board, struct starry_game *game)
{
    *game = (struct starry_game){.kernel = kernel, .board = board};
    void *memory = solver_scratch(solver, SCRATCH_OUTLOOKS, starry_start_bytes(board));
    if (!memory)
        return LODE_ERROR_MEMORY;
    survey(solver, game, memory);
    if (!starry_grow_spare(solver, game, 1))
        return LODE_ERROR_MEMORY;
    starry_swap_states(game);
    set_first_state(game);
    return LODE_OK;
}

void *starry_start_in(const lode_solver *solver, const struct starry_kernel *kernel,
                      const lode_grid *board, struct starry_game *game, void *scratch)
{
    *game = (struct starry_game){.kernel = kernel, .board = board};
    survey(solver, game, scratch);
    const size_t planes = starry_most_planes(board);
    const size_t state_bytes = starry_state_bytes(game->blocks, planes);
    char *memory = (char *)scratch + starry_start_bytes(board);
    game->state = starry_state_in(memory, game->blocks, planes);
    game->spare = starry_state_in(memory + state_bytes, game->blocks, planes);
    set_first_state(game);
    return memory + 2 * state_bytes;
}

size_t starry_most_state_bytes(const struct starry_kernel *kernel, const lode_grid *board)
{
    const size_t lane_bytes =
        lanes_for(kernel, board->rows, (int64_t)board->rows, LARGEST_NUMBER)->lane_bytes;
    return starry_state_bytes(divide_up(board->cols * lane_bytes, BLOCK_BYTES),
                              starry_most_planes(board));
}
