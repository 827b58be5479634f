/*
 * Gold Mine across tiles. The sweep is cut into bands of steps, and each band into tiles.
 *
 * A score depends only on those within `depth` places of it, `depth` steps earlier. So a tile that
 * borrows that many places on each side needs nothing from its neighbours until the band ends:
 *
 *              borrowed |     kept     | borrowed
 *     before   # # # # #|# # # # # # # |# # # # #
 *                # # # #|# # # # # # # |# # # #
 *     after            #|# # # # # # # |#            one barrier a band
 */
#include "drivers.h"
#include "team.h"
#include "topology.h"
#include "variant.h"

#include <string.h>

enum {
    ONE_TILE_CELLS = 1 << 22, /* up to here a sweep is too short to report progress */
    BAND_CELLS = 1 << 26,     /* a lone tile's cells between reports */
    TOPOLOGY_CELLS = 1 << 26, /* from here on it pays to ask hwloc for the cache sizes */
    SMALLEST_LEVEL1 = 32 << 10,
    SMALLEST_LEVEL2 = 512 << 10,
    WIDTH_PER_DEPTH = 16,     /* so a tile computes a sixteenth more than it keeps */
    LEAST_SHARED_WIDTH = 256, /* a thread's part of a line */
    PLACE_ALIGNMENT = 64,     /* keeps a tile's rows aligned like the grid's */
    TINY_WIDTH = 150,
    TINY_DEPTH = 11,
};

struct plan {
    int threads;
    bool lengthwise;
    size_t tiles;
    size_t unit; /* tiles begin at multiples of this */
    size_t depth;
    size_t tile_bytes;
};

static struct cache_sizes caches_for(const struct mine *mine)
{
    const bool large = mine->grid.rows * mine->grid.cols >= TOPOLOGY_CELLS;
    return (struct cache_sizes){max_size(large ? topology_cache_bytes(1) : 0, SMALLEST_LEVEL1),
                                max_size(large ? topology_cache_bytes(2) : 0, SMALLEST_LEVEL2)};
}

static size_t widest_tile(const lode_solver *solver, const struct gold_kernel *kernel,
                          const struct mine *mine)
{
    return solver->tiny_blocks ? TINY_WIDTH : kernel->tile_width(mine, caches_for(mine));
}

bool gold_is_one_tile(const lode_solver *solver, const struct gold_kernel *kernel,
                      const struct mine *mine)
{
    if (solver->tiny_blocks && mine_steps(mine) > TINY_DEPTH)
        return false;
    return mine->grid.rows * mine->grid.cols <= ONE_TILE_CELLS &&
           mine_width(mine) <= widest_tile(solver, kernel, mine);
}

int64_t gold_one_tile(const struct gold_sweep *sweep, void *scratch)
{
    const struct gold_tile tile = {
        sweep->mine, sweep->before, sweep->after, 0, mine_width(&sweep->mine), scratch};
    return sweep->kernel->advance(&tile);
}

/* Lines of random cells forget their start after about width^1.5 steps; a thread needs far more. */
static size_t lengthwise_parts(const lode_solver *solver, const struct mine *mine)
{
    const size_t width = mine_width(mine);
    if (solver->tiny_blocks)
        return mine_steps(mine) / (2 * width);
    size_t root = 1;
    while (root * root < width)
        root *= 2;
    return mine_steps(mine) / (8 * width * root + 1024);
}

static struct plan plan_for(const lode_solver *solver, const struct gold_kernel *kernel,
                            const struct mine *mine)
{
    const size_t width = mine_width(mine), steps = mine_steps(mine), cells = width * steps;
    const size_t widest = widest_tile(solver, kernel, mine);
    const bool tiny = solver->tiny_blocks;
    struct plan plan = {.unit = tiny ? 1 : PLACE_ALIGNMENT};

    plan.threads =
        solver_threads(solver, LODE_GOLD, cells, width / (tiny ? 1 : LEAST_SHARED_WIDTH));
    const int along = solver_threads(solver, LODE_GOLD, cells, lengthwise_parts(solver, mine));
    plan.lengthwise = along > 1 && along >= plan.threads && width <= widest;
    if (plan.lengthwise)
        plan.threads = along;

    plan.tiles = plan.lengthwise ? 1 : round_up(divide_up(width, widest), (size_t)plan.threads);
    const size_t kept = divide_up(divide_up(width, plan.unit), plan.tiles) * plan.unit;
    const size_t band = kernel->band_steps(mine);
    const size_t wanted = plan.tiles == 1 ? BAND_CELLS / width : kept / WIDTH_PER_DEPTH;
    plan.depth = tiny ? TINY_DEPTH : max_size(wanted / band, 1) * band;
    plan.depth = min_size(plan.depth, steps);
    const size_t tile_width = min_size(kept + 2 * round_up(plan.depth, plan.unit), width);
    plan.tile_bytes = round_up(kernel->scratch_bytes(mine, tile_width), CACHE_LINE);
    return plan;
}

/* Two lines, unless one band takes the sweep from its start to its end; then each thread's best. */
static size_t line_count(const struct plan *plan, const struct gold_sweep *sweep)
{
    const bool in_place = sweep->before && sweep->before == sweep->after && plan->tiles > 1;
    return plan->depth < mine_steps(&sweep->mine) || in_place ? 2 : 0;
}

static size_t lines_bytes(const struct plan *plan, const struct gold_sweep *sweep)
{
    const size_t width = mine_width(&sweep->mine);
    if (plan->lengthwise)
        return gold_lengthwise_bytes(width, plan->threads);
    return (line_count(plan, sweep) * round_up(width, 8) + (size_t)plan->threads) * sizeof(int64_t);
}

size_t gold_sweep_bytes(const lode_solver *solver, const struct gold_kernel *kernel,
                        const struct mine *mine)
{
    const struct plan plan = plan_for(solver, kernel, mine);
    const struct gold_sweep sweep = {.kernel = kernel, .mine = *mine};
    return (size_t)plan.threads * plan.tile_bytes + lines_bytes(&plan, &sweep);
}

size_t gold_sweep_most_bytes(const lode_solver *solver, const struct gold_kernel *kernel,
                             const struct mine *mine)
{
    const size_t width = mine_width(mine), cells = width * mine_steps(mine);
    const int threads = solver_threads(solver, LODE_GOLD, cells, SIZE_MAX);
    const size_t widest = widest_tile(solver, kernel, mine);
    /* No tile borrows as much as it may keep, but for the rounding to whole bands. */
    const size_t tile =
        min_size(2 * widest + 4 * kernel->band_steps(mine) + 4 * PLACE_ALIGNMENT, width);
    const size_t lines = (2 * round_up(width, 8) + (size_t)threads) * sizeof(int64_t);
    return (size_t)threads * round_up(kernel->scratch_bytes(mine, tile), CACHE_LINE) +
           max_size(lines, gold_lengthwise_bytes(min_size(width, widest), threads));
}

struct job {
    const struct gold_sweep *sweep;
    struct plan plan;
    const int64_t *start;
    int64_t *lines[2];
    int64_t *bests;
    char *scratch;
};

struct band {
    size_t step;
    size_t depth;
    const int64_t *before;
    int64_t *after;
};

static int64_t advance_tile(const struct job *job, struct band band, size_t index, void *scratch)
{
    const size_t width = mine_width(&job->sweep->mine), unit = job->plan.unit;
    const size_t units = divide_up(width, unit), borrowed = round_up(band.depth, unit);
    const size_t first = share_start(units, job->plan.tiles, index) * unit;
    const size_t end = min_size(share_start(units, job->plan.tiles, index + 1) * unit, width);
    const size_t left = first - min_size(first, borrowed), right = min_size(end + borrowed, width);
    const struct gold_tile tile = {
        .mine = mine_part(&job->sweep->mine, band.step, left, band.depth, right - left),
        .before = band.before ? band.before + left : NULL,
        .after = band.after ? band.after + first : NULL,
        .keep_from = first - left,
        .kept = end - first,
        .scratch = scratch,
    };
    return job->sweep->kernel->advance(&tile);
}

static int64_t worst_score(const struct mine *mine)
{
    return mine->smallest ? INT64_MAX : INT64_MIN;
}

static void sweep_share(void *context, struct member *member)
{
    const struct job *job = context;
    const struct mine *mine = &job->sweep->mine;
    const size_t steps = mine_steps(mine);
    const size_t first = team_share(member, job->plan.tiles, 0);
    const size_t end = team_share(member, job->plan.tiles, 1);
    void *scratch = job->scratch + member->index * job->plan.tile_bytes;

    struct band band = {.before = job->start};
    for (size_t turn = 0;; turn ^= 1) {
        band.depth = min_size(job->plan.depth, steps - band.step);
        const bool last = band.step + band.depth == steps;
        band.after = last ? job->sweep->after : job->lines[turn];
        int64_t best = worst_score(mine);
        for (size_t index = first; index < end; index++)
            best = mine_better(mine, best, advance_tile(job, band, index, scratch));
        if (last) {
            job->bests[member->index] = best;
            return;
        }
        band.step += band.depth;
        band.before = band.after;
        if (!team_meet_with_progress(member, band.step, steps))
            return;
    }
}

static lode_status sweep_tiles(lode_solver *solver, struct gold_sweep *sweep, struct plan plan)
{
    const size_t width = mine_width(&sweep->mine), threads = (size_t)plan.threads;
    struct job job = {.sweep = sweep, .plan = plan, .start = sweep->before};
    job.scratch = solver_scratch(solver, SCRATCH_TILES, threads * plan.tile_bytes);
    int64_t *lines = solver_scratch(solver, SCRATCH_LINES, lines_bytes(&plan, sweep));
    if (!job.scratch || !lines)
        return LODE_ERROR_MEMORY;
    job.bests = lines + line_count(&plan, sweep) * round_up(width, 8);
    if (line_count(&plan, sweep) > 0) {
        job.lines[0] = lines;
        job.lines[1] = lines + round_up(width, 8);
        if (sweep->before && plan.depth == mine_steps(&sweep->mine))
            job.start = memcpy(job.lines[1], sweep->before, width * sizeof *lines);
    }

    sweep->best = worst_score(&sweep->mine);
    for (size_t i = 0; i < threads; i++)
        job.bests[i] = sweep->best;
    const lode_status status = team_run(solver, plan.threads, sweep_share, &job);
    for (size_t i = 0; i < threads; i++)
        sweep->best = mine_better(&sweep->mine, sweep->best, job.bests[i]);
    return status;
}

lode_status gold_sweep(lode_solver *solver, struct gold_sweep *sweep)
{
    const struct mine *mine = &sweep->mine;
    if (!solver_may_use_threads(solver, LODE_GOLD, mine->grid.rows * mine->grid.cols) &&
        gold_is_one_tile(solver, sweep->kernel, mine)) {
        void *scratch = solver_scratch(solver, SCRATCH_TILES,
                                       sweep->kernel->scratch_bytes(mine, mine_width(mine)));
        if (!scratch)
            return LODE_ERROR_MEMORY;
        sweep->best = gold_one_tile(sweep, scratch);
        return LODE_OK;
    }
    const struct plan plan = plan_for(solver, sweep->kernel, mine);
    return plan.lengthwise ? gold_sweep_lengthwise(solver, sweep, plan.threads, plan.tile_bytes)
                           : sweep_tiles(solver, sweep, plan);
}
