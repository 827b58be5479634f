/* Setting up a sweep of Starry Field: its prepass, its lanes and its first state. */
#include "starry_sweep.h"

#include "variant.h"

#include <stdatomic.h>
#include <string.h>

enum {
    LARGEST_NUMBER = LODE_STAR - 1,
    LEAST_SHARED_COLS = 64,
    LEAST_SLAB_ROWS = 512, /* for each thread that shares the prepass */
};

/* ---- The prepass, and the lanes that it allows ---- */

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
                                            int64_t max_stars, int64_t largest)
{
    const int64_t stars = min_i64(max_stars, (int64_t)rows / 2);
    const int64_t depth = min_i64((int64_t)rows, DEEPEST_TILE);
    const int64_t score = (stars + 1) * ((int64_t)rows - stars);
    const int64_t drift = depth * (max_stars + 1 + depth);
    return lanes_holding(kernel, max_i64(largest, 1) * max_i64(score, drift));
}

static const struct starry_lanes *widest_lanes(const struct starry_kernel *kernel,
                                               const lode_grid *board)
{
    return board->rows < kernel->prunes_from
               ? lanes_holding(kernel, INT32_MAX)
               : lanes_for(kernel, board->rows, (int64_t)board->rows, LARGEST_NUMBER);
}

static size_t limits_bytes(const lode_grid *board)
{
    return round_up(divide_up(board->rows, LIMITS_SPACING) * sizeof(struct starry_suffix_limits),
                    CACHE_LINE);
}

static size_t prepass_bytes(const lode_grid *board, size_t threads)
{
    return limits_bytes(board) + threads * starry_prepass_bytes(board->cols);
}

/*
 * Threads run the prepass on slabs of rows as if each were a board. Limits need not be exact, so
 * adding those of the slabs below keeps them true, though a little less tight.
 */
struct prepass {
    const struct starry_sweep *sweep;
    size_t slab_rows;
    struct starry_suffix_limits *limits;
    _Atomic int largest;
};

static void prepass_slabs(void *context, size_t first, size_t end, size_t member)
{
    struct prepass *prepass = context;
    const lode_grid *board = prepass->sweep->board;
    for (size_t top = first * prepass->slab_rows; top < end * prepass->slab_rows;
         top += prepass->slab_rows) {
        const lode_grid slab =
            grid_part(board, top, 0, min_size(prepass->slab_rows, board->rows - top), board->cols);
        const int largest =
            lanes_holding(prepass->sweep->kernel, LARGEST_NUMBER * (int64_t)slab.rows)
                ->prepass(&slab, prepass->limits + top / LIMITS_SPACING,
                          (char *)prepass->limits + prepass_bytes(board, member));
        for (int seen = prepass->largest; largest > seen;)
            if (atomic_compare_exchange_weak(&prepass->largest, &seen, largest))
                break;
    }
}

static void prepass_together(struct starry_sweep *sweep, struct prepass *prepass, size_t slabs)
{
    const size_t rows = sweep->board->rows, count = divide_up(rows, LIMITS_SPACING);
    const size_t each = divide_up(count, slabs);
    prepass->slab_rows = each * LIMITS_SPACING;
    team_share(sweep->team, divide_up(count, each), 1, prepass_slabs, prepass);
    for (size_t i = (count - 1) / each * each; i-- > 0;) {
        const struct starry_suffix_limits below = prepass->limits[(i / each + 1) * each];
        prepass->limits[i].max_sum += below.max_sum;
        prepass->limits[i].guaranteed_sum += below.guaranteed_sum;
        prepass->limits[i].max_stars += below.max_stars;
    }
}

static void choose_lanes(struct starry_sweep *sweep, void *memory, size_t threads)
{
    const struct starry_kernel *kernel = sweep->kernel;
    const size_t rows = sweep->board->rows;
    sweep->lanes = widest_lanes(kernel, sweep->board);
    if (rows >= kernel->prunes_from) {
        struct prepass prepass = {sweep, rows, memory, 0};
        const size_t least_rows = sweep->solver->tiny_blocks ? LIMITS_SPACING : LEAST_SLAB_ROWS;
        if (threads > 1 && rows >= 2 * least_rows)
            prepass_together(sweep, &prepass, min_size(threads, rows / least_rows));
        else
            prepass_slabs(&prepass, 0, 1, 0);
        sweep->limits = memory, sweep->largest = prepass.largest;
        sweep->lanes = lanes_for(kernel, rows, sweep->limits[0].max_stars, sweep->largest);
    }
    sweep->blocks = divide_up(sweep->board->cols * sweep->lanes->lane_bytes, BLOCK_BYTES);
    sweep->tile_blocks = sweep->solver->tiny_blocks ? 1 : kernel->tile_blocks;
}

/* ---- Starting ---- */

static size_t tables_bytes(size_t blocks)
{
    return round_up(blocks * (2 * sizeof(struct starry_band) + sizeof(struct starry_plan)),
                    CACHE_LINE);
}

/* Before the first row, every column has the multiplier 1 and the score 0: one plane serves all. */
static void set_first_state(struct starry_sweep *sweep, void *tables, char *planes)
{
    struct starry_band *bands = tables;
    sweep->window = (struct starry_blocks){0, sweep->blocks};
    sweep->state = (struct starry_state){bands, memset(planes, 0, BLOCK_BYTES), 0, sweep->blocks};
    sweep->spare.bands = bands + sweep->blocks;
    sweep->plans = (struct starry_plan *)(bands + 2 * sweep->blocks);
    for (size_t block = 0; block < sweep->blocks; block++)
        bands[block] = (struct starry_band){1, 1, 0};
}

lode_status starry_start(struct starry_sweep *sweep)
{
    const size_t threads = team_size(sweep->team);
    void *memory =
        solver_scratch(sweep->solver, SCRATCH_SUFFIX_LIMITS, prepass_bytes(sweep->board, threads));
    if (!memory)
        return LODE_ERROR_MEMORY;
    choose_lanes(sweep, memory, threads);
    void *tables = solver_scratch(sweep->solver, SCRATCH_BANDS, tables_bytes(sweep->blocks));
    char *planes = solver_scratch(sweep->solver, SCRATCH_EVEN_STATE, BLOCK_BYTES);
    if (!tables || !planes)
        return LODE_ERROR_MEMORY;
    set_first_state(sweep, tables, planes);
    return LODE_OK;
}

static size_t most_state_bytes(size_t blocks, const lode_grid *board)
{
    return times(blocks * BLOCK_BYTES, starry_most_planes(board));
}

void starry_start_in(struct starry_sweep *sweep, void *scratch)
{
    choose_lanes(sweep, scratch, 1);
    char *tables = (char *)scratch + prepass_bytes(sweep->board, 1);
    char *planes = tables + tables_bytes(sweep->blocks);
    set_first_state(sweep, tables, planes);
    sweep->spare.planes = planes + most_state_bytes(sweep->blocks, sweep->board);
    sweep->tile_scratch = planes + 2 * most_state_bytes(sweep->blocks, sweep->board);
}

/* ---- Sizes ---- */

static size_t most_blocks(const struct starry_kernel *kernel, const lode_grid *board)
{
    return divide_up(board->cols * widest_lanes(kernel, board)->lane_bytes, BLOCK_BYTES);
}

static size_t most_bytes(const struct starry_kernel *kernel, const lode_grid *board, size_t threads)
{
    const size_t blocks = most_blocks(kernel, board);
    return plus(plus(prepass_bytes(board, threads) + tables_bytes(blocks),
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

struct need starry_sweep_need(const struct starry_kernel *kernel, const lode_grid *board,
                              size_t threads)
{
    const size_t fewest_blocks = divide_up(board->cols * kernel->lanes[0]->lane_bytes, BLOCK_BYTES);
    return (struct need){
        prepass_bytes(board, 1) + tables_bytes(fewest_blocks) +
            fewest_blocks * BLOCK_BYTES * SHALLOWEST_TILE,
        plus(starry_roomy(most_bytes(kernel, board, threads)), team_bytes((int)threads))};
}
