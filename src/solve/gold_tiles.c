/*
 * Gold Mine across tiles. The sweep is cut into bands of steps, and each band into tiles.
 *
 * A score depends only on those within `depth` places of it, `depth` steps earlier. So a tile that
 * borrows that many places on each side needs nothing from its neighbours until the band ends:
 *
 *              borrowed |     kept     | borrowed
 *     before   # # # # #|# # # # # # # |# # # # #
 *                # # # #|# # # # # # # |# # # #
 *     after            #|# # # # # # # |#            one round of the team a band
 */
#include "drivers.h"
#include "variant.h"

#include <stdatomic.h>
#include <string.h>

enum {
    ONE_TILE_CELLS = 1 << 22, /* up to here a sweep is too short to report progress */
    BAND_CELLS = 1 << 26,     /* a tile's most cells between reports */
    PLACE_ALIGNMENT = 64,     /* keeps a tile's rows aligned like the grid's */
    TINY_WIDTH = 150,
    TINY_DEPTH = 11,
};

static struct gold_blocking blocking_for(const lode_solver *solver,
                                         const struct gold_kernel *kernel, const struct mine *mine,
                                         bool from_zeros)
{
    if (solver->tiny_blocks)
        return (struct gold_blocking){TINY_WIDTH, TINY_DEPTH, TINY_DEPTH, 1};
    return kernel->blocking(mine, from_zeros);
}

bool gold_is_one_tile(const lode_solver *solver, const struct gold_kernel *kernel,
                      const struct mine *mine)
{
    if (!solver->tiny_blocks && mine->grid.rows * mine->grid.cols <= GOLD_ANY_TILE)
        return true;
    const struct gold_blocking blocking = blocking_for(solver, kernel, mine, false);
    return mine->grid.rows * mine->grid.cols <= ONE_TILE_CELLS &&
           mine_width(mine) <= blocking.width && mine_steps(mine) <= blocking.most_steps &&
           gold_lengthwise_games(solver, mine) == 1;
}

/* ---- Bands ---- */

struct band {
    struct mine mine;
    size_t unit;  /* tiles begin at multiples of this */
    size_t grain; /* the most units in a tile */
};

/* The next band of what is left. Its depth keeps the borrowed places a small part of each tile. */
static struct band band_of(const lode_solver *solver, const struct gold_kernel *kernel,
                           const struct mine *rest, bool from_zeros, size_t threads)
{
    const struct gold_blocking blocking = blocking_for(solver, kernel, rest, from_zeros);
    const size_t width = mine_width(rest), unit = solver->tiny_blocks ? 1 : PLACE_ALIGNMENT;
    const size_t kept = min_size(divide_up(width, threads), blocking.width);
    size_t depth = BAND_CELLS / kept;
    if (kept < width)
        depth = min_size(depth, kept / blocking.width_per_step);
    depth = max_size(depth / blocking.steps, 1) * blocking.steps;
    const size_t steps = min_size(blocking.most_steps, mine_steps(rest));
    depth = min_size(round_up(divide_up(steps, divide_up(steps, depth)), blocking.steps), steps);
    return (struct band){mine_part(rest, 0, 0, depth, width), unit,
                         divide_up(blocking.width, unit)};
}

/* Whichever band it is in, no tile is wider than this, with what it borrows. */
static size_t tile_bytes(const lode_solver *solver, const struct gold_kernel *kernel,
                         const struct mine *mine)
{
    const size_t kept = solver->tiny_blocks ? TINY_WIDTH : kernel->widest(mine);
    return round_up(kernel->scratch_bytes(mine, min_size(2 * kept, mine_width(mine))), CACHE_LINE);
}

/*
 * A thread's least part of a line. Swept right it is longer, as a tile has more to set up. Borrowed
 * places and short bands cost about as much as they save until there is room for four such parts.
 */
static size_t parts_across(const lode_solver *solver, const struct mine *mine)
{
    if (solver->tiny_blocks)
        return mine_width(mine);
    const size_t least = mine->down ? 512 : mine->grid.type == LODE_U8 ? 1536 : 1024;
    return mine_width(mine) >= 4 * least ? mine_width(mine) / least : 1;
}

static size_t line_bytes(const struct mine *mine)
{
    return round_up(mine_width(mine) * sizeof(int64_t), CACHE_LINE);
}

struct tiling {
    lode_solver *solver;
    struct gold_sweep *sweep;
    struct band band;
    const int64_t *before;
    int64_t *after;
    char *scratch;
    size_t tile_bytes;
    _Atomic int64_t best;
};

static void advance_tile(void *context, size_t first_unit, size_t end_unit, size_t member)
{
    struct tiling *tiling = context;
    const struct mine *mine = &tiling->band.mine;
    const size_t width = mine_width(mine), unit = tiling->band.unit;
    const size_t borrowed = round_up(mine_steps(mine), mine->down ? unit : 1);
    const size_t first = first_unit * unit, end = min_size(end_unit * unit, width);
    const size_t left = first - min_size(first, borrowed), right = min_size(end + borrowed, width);
    const struct gold_tile tile = {
        .mine = mine_part(mine, 0, left, mine_steps(mine), right - left),
        .before = tiling->before ? tiling->before + left : NULL,
        .after = tiling->after ? tiling->after + first : NULL,
        .keep_from = first - left,
        .kept = end - first,
        .scratch = tiling->scratch + member * tiling->tile_bytes,
        .next = end < width ? mine_part(mine, 0, right - min_size(right, borrowed), 1, 1).grid.cells
                            : NULL,
    };
    const int64_t best = tiling->sweep->kernel->advance(&tile);
    for (int64_t seen = tiling->best; mine_better(mine, seen, best) != seen;)
        atomic_compare_exchange_weak(&tiling->best, &seen, best);
}

static lode_status sweep_bands(struct tiling *tiling, struct team *team)
{
    struct gold_sweep *sweep = tiling->sweep;
    const struct mine *mine = &sweep->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine);
    const size_t threads =
        max_size(min_size(team_size(team), parts_across(tiling->solver, mine)), 1);
    tiling->before = sweep->before;
    for (size_t step = 0, parity = 0; step < steps; parity ^= 1) {
        if (step > 0 && !solver_go_on(tiling->solver, step, steps))
            return LODE_CANCELLED;
        const struct mine rest = mine_part(mine, step, 0, steps - step, width);
        tiling->band = band_of(tiling->solver, sweep->kernel, &rest, !tiling->before, threads);
        step += mine_steps(&tiling->band.mine);

        /* Tiles read their neighbours' places, so a band cannot write where it reads. */
        tiling->after = sweep->after;
        if (step < steps || (tiling->after && tiling->after == tiling->before)) {
            char *lines = solver_scratch(tiling->solver, SCRATCH_LINES, 2 * line_bytes(mine));
            if (!lines)
                return LODE_ERROR_MEMORY;
            tiling->after = (int64_t *)(lines + parity * line_bytes(mine));
        }
        tiling->best = mine->smallest ? INT64_MAX : INT64_MIN;
        const size_t units = divide_up(width, tiling->band.unit);
        if (threads == 1 && units <= tiling->band.grain)
            advance_tile(tiling, 0, units, 0);
        else
            team_share(team, units, tiling->band.grain, advance_tile, tiling);
        tiling->before = tiling->after;
    }
    if (sweep->after && sweep->after != tiling->after)
        memcpy(sweep->after, tiling->after, width * sizeof *sweep->after);
    sweep->best = tiling->best;
    return LODE_OK;
}

/* ---- Across or along ---- */

struct demand gold_demand(const lode_solver *solver, const struct mine *mine)
{
    return demand_for(solver, LODE_GOLD, mine->grid.type, mine->grid.rows * mine->grid.cols,
                      max_size(parts_across(solver, mine), gold_lengthwise_parts(solver, mine)));
}

static lode_status lead(void *context, struct team *team)
{
    struct tiling *tiling = context;
    lode_solver *solver = tiling->solver;
    const struct mine *mine = &tiling->sweep->mine;
    tiling->tile_bytes = tile_bytes(solver, tiling->sweep->kernel, mine);
    const size_t along = min_size(gold_lengthwise_parts(solver, mine), team_size(team));
    if (gold_lengthwise_games(solver, mine) > 1 ||
        (along > 1 && along >= min_size(parts_across(solver, mine), team_size(team)))) {
        bool swept = false;
        const lode_status status =
            gold_sweep_lengthwise(solver, team, tiling->sweep, tiling->tile_bytes, &swept);
        if (swept || status != LODE_OK)
            return status;
    }
    tiling->scratch = solver_scratch(solver, SCRATCH_TILES, team_size(team) * tiling->tile_bytes);
    if (!tiling->scratch)
        return LODE_ERROR_MEMORY;
    if (team_size(team) > 1 || !gold_is_one_tile(solver, tiling->sweep->kernel, mine))
        return sweep_bands(tiling, team);
    tiling->sweep->best = gold_one_tile(tiling->sweep, NULL, tiling->scratch);
    return LODE_OK;
}

lode_status gold_sweep(lode_solver *solver, struct gold_sweep *sweep)
{
    const struct mine *mine = &sweep->mine;
    if (solver_may_use_threads(solver, mine->grid.rows * mine->grid.cols) ||
        !gold_is_one_tile(solver, sweep->kernel, mine))
        return team_run(solver, gold_demand(solver, mine), lead,
                        &(struct tiling){.solver = solver, .sweep = sweep});
    void *scratch =
        solver_scratch(solver, SCRATCH_TILES, sweep->kernel->scratch_bytes(mine, mine_width(mine)));
    if (!scratch)
        return LODE_ERROR_MEMORY;
    sweep->best = gold_one_tile(sweep, NULL, scratch);
    return LODE_OK;
}

struct need gold_sweep_need(const lode_solver *solver, const struct gold_kernel *kernel,
                            const struct mine *mine)
{
    const int threads = gold_demand(solver, mine).threads;
    const size_t tile = tile_bytes(solver, kernel, mine), lines = 2 * line_bytes(mine);
    const struct band first = band_of(solver, kernel, mine, true, 1);
    const bool lines_certain = mine_steps(&first.mine) < mine_steps(mine) &&
                               gold_lengthwise_parts(solver, mine) < 2 &&
                               gold_lengthwise_games(solver, mine) == 1;
    return (struct need){tile - CACHE_LINE + (lines_certain ? lines : 0),
                         (size_t)threads * tile + team_bytes(threads) + lines +
                             gold_lengthwise_bytes(solver, mine, (size_t)threads)};
}
