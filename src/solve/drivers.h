/* The drivers: memory, tiles and threads around the kernels. Arguments are already checked. */
#ifndef SOLVE_DRIVERS_H
#define SOLVE_DRIVERS_H

#include "fishing/fishing.h"
#include "gold/gold.h"
#include "team.h"

/* ---- Gold Mine ---- */

static inline struct mine gold_mine_of(const lode_solver *solver, const lode_grid *grid)
{
    return (struct mine){*grid, solver->sweep == LODE_SWEEP_DOWN, solver->goal == LODE_MIN,
                         solver->cpu};
}

/* A sweep of a whole mine. `before` and `after` are as in struct gold_tile. */
struct gold_sweep {
    const struct gold_kernel *kernel;
    struct mine mine;
    const int64_t *before;
    int64_t *after;
    int64_t best;
};

lode_status gold_sweep(lode_solver *solver, struct gold_sweep *sweep);
struct demand gold_demand(const lode_solver *solver, const struct mine *mine);

/* The most is enough for a sweep of any part of this mine, from any line. */
struct need gold_sweep_need(const lode_solver *solver, const struct gold_kernel *kernel,
                            const struct mine *mine);

/* Whether one call of the kernel is the best way to sweep a mine on one thread, and that call. */
bool gold_is_one_tile(const lode_solver *solver, const struct gold_kernel *kernel,
                      const struct mine *mine);

static inline int64_t gold_one_tile(const struct gold_sweep *sweep, const void *next, void *scratch)
{
    const struct gold_tile tile = {
        sweep->mine, sweep->before, sweep->after, 0, mine_width(&sweep->mine), scratch, next, NULL};
    return sweep->kernel->advance(&tile);
}

/* Games side by side fill the widest vectors, also where `auto` sweeps one line in narrower. */
static inline const struct gold_kernel *gold_games_kernel(const lode_solver *solver)
{
    const struct gold_kernel *kernel = solver->kernels[LODE_GOLD]->code.gold;
    return kernel->games_at_once ? kernel : NULL;
}

/*
 * For a narrow, long mine: lanes and threads share its length, unless its lines are found not to
 * forget their start. If it is swept, *swept is set. A tile of it needs `tile_bytes` of scratch.
 */
lode_status gold_sweep_lengthwise(lode_solver *solver, struct team *team, struct gold_sweep *sweep,
                                  size_t tile_bytes, bool *swept);

/* How many stretches one thread would sweep at once, and how many threads could be of use. */
size_t gold_lengthwise_games(const lode_solver *solver, const struct mine *mine);
size_t gold_lengthwise_parts(const lode_solver *solver, const struct mine *mine);

/* The most scratch that it takes beyond the tiles'. */
size_t gold_lengthwise_bytes(const lode_solver *solver, const struct mine *mine, size_t threads);

lode_status gold_path(lode_solver *solver, const struct gold_kernel *kernel,
                      struct gold_path *path);
struct need gold_path_need(const lode_solver *solver, const struct gold_kernel *kernel,
                           const struct mine *mine);

/* ---- Fishing ---- */

lode_status fishing_sweep(lode_solver *solver, const struct fishing_kernel *kernel,
                          const lode_fish *fish, struct fishing_summary *summary);
struct need fishing_sweep_need(const lode_solver *solver, lode_type type, size_t count);

lode_status fishing_path(lode_solver *solver, fishing_trace_fn *extend, const lode_fish *fish,
                         struct fishing_trace *trace);

int64_t fishing_by_rung(const struct rung *rung, const lode_fish *fish);

/* ---- One grid or board with any kernel, and batches ---- */

/* What is wanted of a solve. `line` and `path` may be NULL. */
struct grid_answer {
    int64_t score;
    int64_t *line;
    size_t *path;
};

/* Any answer for a mine, with a kernel other than the reference. */
lode_status gold_answer(lode_solver *solver, const struct gold_kernel *kernel, struct mine mine,
                        struct grid_answer *answer);

/* How any thread can score grids of one shape by itself. */
struct small_grid {
    size_t bytes; /* of scratch; 0 if they are too large */
    size_t games; /* how many it can solve side by side, at least 1 */
};

/* How to solve the grids of one problem. */
struct grid_methods {
    lode_status (*solve)(lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                         struct grid_answer *answer);
    struct need (*need)(const lode_solver *solver, const struct kernel *kernel,
                        const lode_grid *grid, lode_task task);
    struct small_grid (*small)(const lode_solver *solver, const struct kernel *kernel,
                               const lode_grid *grid);
    /* `next` is the cells that the thread will want afterwards, or NULL. */
    int64_t (*alone)(const lode_solver *solver, const struct kernel *kernel, const lode_grid *grid,
                     const void *next, void *scratch);
    /* The same for as many grids as are solved side by side, with the solver's widest kernel. */
    void (*together)(const lode_solver *solver, const lode_grid *shape, const char *const *cells,
                     const char *const *next, int64_t *scores, void *scratch);
};

extern const struct grid_methods gold_methods, starry_methods, rung_methods;

static inline bool same_shape(const lode_grid *a, const lode_grid *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->stride == b->stride && a->type == b->type;
}

struct grid_list {
    const lode_grid *grids;
    size_t count;
    size_t runs; /* of successive grids with the same shape */
};

lode_status batch_solve(lode_solver *solver, const struct grid_methods *methods,
                        const struct kernel *kernel, struct grid_list list, int64_t *scores);

#endif
