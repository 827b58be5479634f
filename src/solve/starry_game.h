/* The drivers of Starry Field: memory, tiles, threads and paths around its kernels. */
#ifndef SOLVE_STARRY_GAME_H
#define SOLVE_STARRY_GAME_H

#include "starry/starry.h"
#include "team.h"

/* A surveyed board, and the state of the row that it has reached. */
struct starry_game {
    const struct starry_kernel *kernel;
    const struct starry_lanes *lanes;
    const lode_grid *board;
    const struct starry_outlook *outlooks; /* NULL if there was no need to survey */
    size_t blocks;
    size_t tile_blocks;
    size_t row;
    struct starry_state state;
    struct starry_state spare;
    int64_t best; /* of `state` */
};

/* No band, with a tile's growth, is ever taller. */
static inline size_t starry_most_planes(const lode_grid *board)
{
    return board->rows + 1 + DEEPEST_TILE;
}

/* Surveys a board and sets the game before its first row. */
lode_status starry_start(lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board, struct starry_game *game);

/* The same in `scratch`, with states that allow for any data. Returns the end of what it took. */
void *starry_start_in(const lode_solver *solver, const struct starry_kernel *kernel,
                      const lode_grid *board, struct starry_game *game, void *scratch);
size_t starry_start_bytes(const lode_grid *board); /* beside the states */

/* Gives the spare state room for `planes` planes, in the scratch that the other is not using. */
bool starry_grow_spare(lode_solver *solver, struct starry_game *game, size_t planes);
void starry_swap_states(struct starry_game *game);

/* Plays on up to row `end`: the last, or a multiple of the lanes' depth. */
lode_status starry_play(lode_solver *solver, struct starry_game *game, size_t end);

struct crowd starry_crowd(const lode_solver *solver, const struct starry_game *game);

/* A state by itself in one piece of memory, and putting it back. */
size_t starry_state_bytes(size_t blocks, size_t planes);
struct starry_state starry_state_in(void *memory, size_t blocks, size_t planes);
void starry_state_copy(const struct starry_state *to, const struct starry_state *from,
                       size_t blocks);
lode_status starry_restore(lode_solver *solver, struct starry_game *game, size_t row,
                           const struct starry_state *saved);

size_t starry_most_state_bytes(const struct starry_kernel *kernel, const lode_grid *board);
struct need starry_need(const lode_solver *solver, const struct starry_kernel *kernel,
                        const lode_grid *board);

/* A small board from start to end on one thread, in scratch that allows for any data. */
size_t starry_alone_bytes(const struct starry_kernel *kernel, const lode_grid *board);
int64_t starry_alone(const lode_solver *solver, const struct starry_kernel *kernel,
                     const lode_grid *board, void *scratch);

lode_status starry_path(lode_solver *solver, const struct starry_kernel *kernel,
                        const lode_grid *board, int64_t *score, size_t *path);
struct need starry_path_need(const lode_solver *solver, const struct starry_kernel *kernel,
                             const lode_grid *board);

#endif
