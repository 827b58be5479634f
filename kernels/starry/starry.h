/*
 * Starry Field keeps the best score per (column, multiplier):
 *
 *     a star      score[m][c] = best[m - 1][c]
 *     a number v  score[m][c] = best[m][c] + m * v
 *
 * where best[m][c] is the largest of score[m][c - 1], [c] and [c + 1] one row up. The scores of one
 * multiplier form a `plane`. A negative score marks a state that no path reaches.
 *
 * The kernels treat squares beside the board as zeros. That changes no answer: pushing a path back
 * onto the board keeps it legal, and swaps zeros for squares that are worth at least as much.
 */
#ifndef KERNELS_STARRY_H
#define KERNELS_STARRY_H

#include "cells.h"

#include <stdbool.h>

/* The columns are cut into blocks, each a cache line of lanes wide. */
enum { BLOCK_BYTES = 64 };

/* The multipliers that are still alive in a block, if any, and the index of the first's plane. */
struct starry_band {
    uint32_t low;
    uint32_t count;
    size_t start;
};

/* The states of one row. Only the blocks from `first` up to `end` have bands. */
struct starry_state {
    struct starry_band *bands;
    char *planes;
    size_t first;
    size_t end;
};

static inline struct starry_band starry_band_of(const struct starry_state *state, size_t block)
{
    return block >= state->first && block < state->end ? state->bands[block]
                                                       : (struct starry_band){0};
}

static inline char *starry_plane(const struct starry_state *state, struct starry_band band,
                                 size_t index)
{
    return state->planes + (band.start + index) * BLOCK_BYTES;
}

/* Limits on the suffixes from any square of a row. A `suffix` is the rest of a path from there. */
struct starry_suffix_limits {
    int64_t max_sum;        /* no suffix has a larger sum of numbers */
    int64_t guaranteed_sum; /* every square has a suffix whose sum reaches this */
    int64_t max_stars;      /* no suffix has more stars */
};

/* limits[i] is for the rows from i * LIMITS_SPACING on. */
enum { LIMITS_SPACING = 16, SHALLOWEST_TILE = 8, DEEPEST_TILE = 16 };

/* Some blocks, to be taken `depth` rows further. It reads one more block on each side. */
struct starry_tile {
    const lode_grid *board;
    size_t row;
    size_t depth;
    size_t first_block;
    size_t end_block;
    /* It holds the bands that are read. From its `start`, each block has room for `depth` more. */
    struct starry_band band;
    const struct starry_state *before;
    const struct starry_state *after;
    bool prunes;
    struct starry_suffix_limits limits; /* for the rows after the tile */
    void *scratch;
};

/* Narrow tiles have narrow bands but borrow more columns. Plain loops like to be longer. */
enum { PRUNED_TILE_BLOCKS = 8, PLAIN_TILE_BLOCKS = 16 };

/* From one plane of a tile to the next: odd, so that planes do not share cache sets. */
#define STARRY_PITCH_BLOCKS(tile_blocks) (((tile_blocks) + 4) | 1)

/* The scratch of a kernel's tile whose bands stay within `planes` planes. */
static inline size_t starry_tile_bytes(size_t tile_blocks, size_t planes)
{
    return (planes + 3) * STARRY_PITCH_BLOCKS(tile_blocks) * BLOCK_BYTES;
}

static inline size_t starry_prepass_bytes(size_t cols)
{
    return 4 * (round_up(cols, BLOCK_BYTES) * sizeof(int64_t) + (size_t)3 * BLOCK_BYTES);
}

/* Where a path stands after some row. */
struct starry_place {
    size_t col;
    size_t multiplier;
};

/*
 * Finds the best path through `rows`, at most DEEPEST_TILE, that ends at `place`, given the state
 * before them. It fills `path` for those rows, and moves `place` to where that path begins.
 */
typedef void starry_trace_fn(const lode_grid *rows, const struct starry_state *before,
                             struct starry_place *place, size_t *path, void *scratch);

/* A plane of its table has the slots of a cone's widest row, and a block on each side. */
static inline size_t starry_trace_bytes(size_t rows)
{
    return ((rows + 1) * (rows + 2) / 2 + 1) *
           (2 * DEEPEST_TILE * sizeof(int64_t) + 2 * BLOCK_BYTES);
}

/* A kernel at one lane width. */
struct starry_lanes {
    size_t lane_bytes;
    /* The most rows in a tile. It divides LIMITS_SPACING, and is at most a block's width. */
    size_t depth;
    /* Returns the tile's best score if it ends the board. */
    int64_t (*advance)(const struct starry_tile *tile);
    /* Fills the limits, and returns the largest number. The lanes must hold 254 * rows. */
    int (*prepass)(const lode_grid *board, struct starry_suffix_limits *limits, void *scratch);
    starry_trace_fn *trace;
};

struct starry_backward_tile;
typedef void starry_backward_fn(const struct starry_backward_tile *tile);

/*
 * Scores boards of one shape side by side, a lane each, and prefetches the `next` ones. False if
 * its lanes are too narrow for their numbers, which those of 32 bits never are.
 */
typedef bool starry_games_fn(const lode_grid *shape, const char *const *squares,
                             const char *const *next, int64_t *scores, void *scratch);

/* A larger board fills vectors by itself, and gains by pruning. */
static inline bool starry_suits_games(const lode_grid *board)
{
    return board->rows <= 64 && board->cols <= 64;
}

/* The squares, and every plane of the columns that the rows shift through. */
static inline size_t starry_games_bytes(const lode_grid *board)
{
    return (board->rows + 3) * (2 * board->cols + board->rows + 32) * BLOCK_BYTES;
}

struct starry_kernel {
    const struct starry_lanes *lanes[3]; /* from narrow to wide, ending with 64 bits */
    starry_backward_fn *backward[2];     /* the bounds of bounds.h, in 32 and 64 bits */
    size_t tile_blocks;
    /* In rows, and under 4096. A shorter board skips the prepass, and takes 32-bit lanes. */
    size_t prunes_from;
    size_t games_at_once;      /* in 16 bits; 1 if it has no `games` */
    starry_games_fn *games[2]; /* in 16 and 32 bits */
};

extern const struct starry_kernel starry_pruned_scalar, starry_plain_generic;

/* The score in one lane of a state; negative if that multiplier is not alive there. */
int64_t starry_score_at(const struct starry_state *state, size_t lane_bytes, size_t col,
                        size_t multiplier);

/*
 * Where a row holds its best `score` with the highest multiplier. A path to that state cannot have
 * dodged a star by leaving the board, so it can be traced on the board alone.
 */
struct starry_place starry_find(const struct starry_state *state, size_t lane_bytes, size_t cols,
                                int64_t score);

/* The reference needs `rows_kept` x cols x multipliers scores: 2 rows, or for a path all. */
size_t starry_reference_multipliers(const lode_grid *board, int64_t *two_lines);
int64_t starry_reference(const lode_grid *board, size_t multipliers, int64_t *scores, size_t *path);

#endif
