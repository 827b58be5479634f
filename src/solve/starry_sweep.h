/*
 * A sweep down a Starry Field board: the memory, tiles and threads around its kernels.
 *
 *     starry_sweep.c     runs the prepass, and sets up the sweep
 *     starry_states.c    makes room for states, and saves and restores them
 *     starry_tiles.c     takes a state a few rows further
 */
#ifndef SOLVE_STARRY_SWEEP_H
#define SOLVE_STARRY_SWEEP_H

#include "starry/starry.h"
#include "team.h"

/* The blocks from `first` up to `end`. */
struct starry_blocks {
    size_t first;
    size_t end;
};

/* One tile of the row of tiles that is being advanced. */
struct starry_plan {
    struct starry_blocks blocks;
    struct starry_band band;
};

/* A board after its prepass, and the state of the row that the sweep has reached. */
struct starry_sweep {
    lode_solver *solver;
    struct team *team; /* NULL if it runs in fixed memory, on any thread */
    const struct starry_kernel *kernel;
    const struct starry_lanes *lanes;
    const lode_grid *board;
    const struct starry_suffix_limits *limits; /* NULL if it needed no prepass */
    int largest;                               /* of its numbers */
    size_t blocks;
    size_t tile_blocks;
    struct starry_blocks window; /* states elsewhere are dropped */
    struct starry_plan *plans;
    char *tile_scratch;
    size_t row;
    struct starry_state state;
    struct starry_state spare;
    int64_t best; /* after the last row */
};

/* No band, with a tile's growth, is ever taller. */
static inline size_t starry_most_planes(const lode_grid *board)
{
    return board->rows + 1 + DEEPEST_TILE;
}

static inline size_t starry_block_cols(const struct starry_sweep *sweep)
{
    return BLOCK_BYTES / sweep->lanes->lane_bytes;
}

struct demand starry_demand(const lode_solver *solver, const lode_grid *board);

/* Runs the prepass, and sets the sweep before the board's first row. */
lode_status starry_start(struct starry_sweep *sweep);

/* The same in `scratch`, with room for any data. */
size_t starry_fixed_bytes(const struct starry_kernel *kernel, const lode_grid *board);
void starry_start_in(struct starry_sweep *sweep, void *scratch);

/* What a sweep takes from the solver, without bounds or a path. */
struct need starry_sweep_need(const struct starry_kernel *kernel, const lode_grid *board,
                              size_t threads);

/* What scratch grows to. With a quarter more than is needed, growing is rare. */
static inline size_t starry_roomy(size_t bytes)
{
    return plus(bytes, bytes / 4);
}

/* Gives the spare state room for `planes` planes, in the scratch that the other is not using. */
bool starry_grow_spare(struct starry_sweep *sweep, size_t planes);
bool starry_grow_tile_scratch(struct starry_sweep *sweep, size_t bytes);

/* Narrows the state to its first and last blocks that are alive, and in the window. */
void starry_trim(struct starry_sweep *sweep);
size_t starry_live_planes(const struct starry_state *state);

/* The state, packed into one piece of memory that may be moved. Its size is whole cache lines. */
size_t starry_saved_bytes(const struct starry_sweep *sweep);
size_t starry_header_bytes(size_t blocks); /* before its planes */
size_t starry_most_saved_bytes(const struct starry_kernel *kernel, const lode_grid *board);
void starry_save(const struct starry_sweep *sweep, void *memory);

/* Puts back as much of it as lies in the window. */
lode_status starry_restore(struct starry_sweep *sweep, const void *memory);

/* Advances by one row of tiles: the lanes' depth of rows, or as many as are left. */
lode_status starry_advance_tiles(struct starry_sweep *sweep);

#endif
