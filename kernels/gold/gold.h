/*
 * Gold Mine:  score[step][i] = cell[step][i] + best of score[step - 1][i - 1], [i] and [i + 1].
 *
 * A `line` is the scores of one step: a row when swept down, a column when swept right. Its length
 * is the `width`. Every kernel but the reference does one job: it advances a line across a tile.
 */
#ifndef KERNELS_GOLD_H
#define KERNELS_GOLD_H

#include "cpu_traits.h"
#include "float_scores.h"

#include <stdbool.h>

/* A grid and how to solve it. */
struct mine {
    lode_grid grid;
    bool down;
    bool smallest;
    struct cpu_traits cpu;
};

static inline size_t mine_steps(const struct mine *mine)
{
    return mine->down ? mine->grid.rows : mine->grid.cols;
}

static inline size_t mine_width(const struct mine *mine)
{
    return mine->down ? mine->grid.cols : mine->grid.rows;
}

/* A score after one more cell. */
static inline int64_t mine_plus(const struct mine *mine, int64_t score, size_t step, size_t place)
{
    const lode_grid *grid = &mine->grid;
    const size_t index = mine->down ? step * grid->stride + place : place * grid->stride + step;
    return cell_is_float(grid->type) ? score_plus(grid->type, mine->smallest, score,
                                                  cell_value(grid->cells, grid->type, index))
                                     : score + cell_at(grid->cells, grid->type, index);
}

static inline struct mine mine_part(const struct mine *mine, size_t step, size_t place,
                                    size_t steps, size_t width)
{
    lode_grid part = mine->down ? grid_part(&mine->grid, step, place, steps, width)
                                : grid_part(&mine->grid, place, step, width, steps);
    return (struct mine){part, mine->down, mine->smallest, mine->cpu};
}

static inline int64_t mine_better(const struct mine *mine, int64_t a, int64_t b)
{
    return mine->smallest ? min_i64(a, b) : max_i64(a, b);
}

/* Whether a line of float scores, or zeros for NULL, has none that is invalid or has overflowed. */
static inline bool line_is_safe(const struct mine *mine, const int64_t *line)
{
    const int64_t infinity = score_of_float(mine->grid.type, __builtin_inf());
    const int64_t negate = -(int64_t)mine->smallest;
    const size_t width = line ? mine_width(mine) : 0;
    int64_t unsafe = 0;
    for (size_t i = 0; i < width; i++)
        unsafe |= (line[i] ^ negate) - negate >= infinity;
    return !unsafe;
}

/*
 * No move leaves a tile. Where it is cut from a wider grid, each step therefore spoils one more
 * score at the cut, and only the `kept` scores from `keep_from` on are wanted at the end.
 */
struct gold_tile {
    struct mine mine;
    const int64_t *before; /* the whole line before the first step; NULL for zeros */
    int64_t *after;        /* receives the kept scores; may be NULL, or overlap `before` */
    size_t keep_from;
    size_t kept;
    void *scratch;    /* aligned to a cache line */
    const void *next; /* cells that will be wanted after these, to prefetch; may be NULL */
    struct gold_checkpoints *checkpoints; /* for the kernel's own use; NULL from a driver */
};

/*
 * Mines of one shape that are solved side by side, as many as games_at_once() says. They are grids
 * of a batch, or stretches of one long grid in their order. Their lines lie end to end.
 */
struct gold_games {
    struct mine mine; /* the first */
    bool stretches;
    const char *const *cells;
    const char *const *next; /* likewise, to prefetch; may be NULL */
    const int64_t *before;   /* NULL for zeros, or what an earlier call left in `after` */
    int64_t *after;          /* receives the lines of stretches, or the scores of a batch */
    void *scratch;
};

/* A path through a mine, which starts from a line `before` as a tile does. */
struct gold_path {
    struct mine mine;
    const int64_t *before;
    size_t place; /* where it ends, or BEST_PLACE. It receives where the path stands in `before`. */
    size_t *places; /* receives one a step */
    int64_t score;  /* received only with BEST_PLACE */
};

#define BEST_PLACE SIZE_MAX

/* How a kernel would have the first steps of a mine cut into tiles. A driver must keep to it. */
struct gold_blocking {
    size_t width;          /* the most scores that a tile keeps */
    size_t steps;          /* a tile takes a multiple of these, unless fewer are left, */
    size_t most_steps;     /* and at most these */
    size_t width_per_step; /* a cut tile keeps at least this many scores a step, if it can */
};

/* Every kernel takes a mine of this many cells as one tile, and a line of this many scores. */
enum { GOLD_ANY_TILE = 2048 };

/* What pipeline.c takes of a row at a time. In wider lanes it takes a half or a quarter. */
enum { LONGEST_BAND_BYTES = 512 };

struct gold_kernel {
    struct gold_blocking (*blocking)(const struct mine *mine, bool from_zeros);
    /* The largest width that it gives for any part of this mine. */
    size_t (*widest)(const struct mine *mine);
    /* Enough for any tile of this mine that is at most `width` wide. */
    size_t (*scratch_bytes)(const struct mine *mine, size_t width);
    /* Returns the score of a real path that is at least as good as every kept score. */
    int64_t (*advance)(const struct gold_tile *tile);

    /* The scratch for tracing this mine whole, or SIZE_MAX if it is better cut into segments. */
    size_t (*trace_bytes)(const struct mine *mine);
    /* A tie goes to the first end, then to no move aside, and then to the move from the first side.
     */
    void (*trace)(struct gold_path *path, void *scratch);

    /* At most MOST_GAMES, and 1 if such mines are best solved singly. NULL if all are. */
    size_t (*games_at_once)(const struct mine *mine, bool stretches);
    size_t (*games_bytes)(const struct mine *mine, bool stretches);
    void (*advance_games)(const struct gold_games *games);
};

extern const struct gold_kernel gold_rolling_scalar, gold_rolling_generic;

/* Every kernel traces a mine of this many steps whole, if it is no wider than its path can stray.
 */
enum { GOLD_ANY_TRACE = 128 };

/* The tracing of the kernels in plain C. */
size_t gold_plain_trace_bytes(const struct mine *mine);
void gold_plain_trace(struct gold_path *path, void *scratch);

/*
 * The fallback, for any float cells at all. Both take a line of scratch. The second also takes
 * `lines`, with room for one before every FALLBACK_STEPS steps.
 */
enum { FALLBACK_STEPS = 16 };
int64_t gold_fallback_advance(const struct gold_tile *tile);
void gold_fallback_trace(struct gold_path *path, int64_t *lines, void *scratch);

/* Fills a rows x cols table of `scores` and returns the best score. `path` may be NULL. */
int64_t gold_reference(const struct mine *mine, int64_t *scores, size_t *path);

#endif
