/* Starry Field's backward pass. Each round of the team takes the bounds BACKWARD_ROWS rows up. */
#include "starry_bounds.h"

#include "variant.h"

enum {
    LEAST_SPACING = 64,
    TILE_BYTES = 24 << 10, /* for the first cache level */
    LEAST_TILE_COLS = 128,
    TINY_TILE_COLS = 11,
    TAKES_A_THREAD = 8,
};

struct backward_pass {
    starry_backward_fn *kernel;
    struct starry_backward_tile tile;
    size_t tiles;
    size_t scratch_bytes;
};

static size_t tile_cols(const lode_solver *solver, size_t column_bytes)
{
    return solver->tiny_blocks ? TINY_TILE_COLS
                               : max_size(TILE_BYTES / column_bytes, LEAST_TILE_COLS);
}

/* Checkpoints take at most a byte a square. */
static size_t spacing_for(const lode_solver *solver, size_t column_bytes)
{
    return solver->tiny_blocks ? BACKWARD_ROWS : max_size(column_bytes, LEAST_SPACING);
}

/* The table of checkpoints, their lines and two spare ones, and then the threads' scratch. */
struct sizes {
    size_t table;
    size_t line;
    size_t lines;
    size_t all;
};

static struct sizes sizes_for(const lode_solver *solver, size_t rows, size_t cols,
                              size_t column_bytes, size_t threads)
{
    const size_t count = divide_up(rows, spacing_for(solver, column_bytes));
    struct sizes sizes = {.table = round_up(count * sizeof(struct starry_bounds), CACHE_LINE),
                          .line = cols * column_bytes + CACHE_LINE};
    sizes.lines = times(count + 2, sizes.line);
    sizes.all = plus(sizes.table + threads * starry_backward_tile_bytes(
                                                 column_bytes, tile_cols(solver, column_bytes)),
                     sizes.lines);
    return sizes;
}

size_t starry_most_backward_bytes(const lode_solver *solver, const lode_grid *board, size_t knots,
                                  size_t threads)
{
    size_t most = 0;
    for (size_t bytes = BLOCK_BYTES; bytes <= knots * sizeof(int64_t); bytes += BLOCK_BYTES)
        most = max_size(most, sizes_for(solver, board->rows, board->cols, bytes, threads).all);
    return most;
}

static void advance_tiles(void *context, size_t first, size_t end, size_t member)
{
    const struct backward_pass *pass = context;
    struct starry_backward_tile tile = pass->tile;
    tile.scratch = (char *)tile.scratch + member * pass->scratch_bytes;
    for (size_t index = first; index < end; index++) {
        tile.first = share_start(tile.rows.cols, pass->tiles, index);
        tile.end = share_start(tile.rows.cols, pass->tiles, index + 1);
        pass->kernel(&tile);
    }
}

/* Takes pass->tile.below through `rows` into `above`. Between them the guess goes straight. */
static void advance_rows(struct team *team, struct backward_pass *pass, lode_grid rows,
                         struct starry_bounds above)
{
    const int64_t depth = (int64_t)rows.rows, stars = pass->tile.below.guess - above.guess;
    for (int64_t i = 0; i <= depth; i++)
        pass->tile.guesses[i] = above.guess + stars * i / depth;
    pass->tile.rows = rows, pass->tile.above = above;
    if (pass->tiles > 1)
        team_share(team, pass->tiles, divide_up(pass->tiles, TAKES_A_THREAD * team_size(team)),
                   advance_tiles, pass);
    else
        advance_tiles(pass, 0, 1, 0);
    pass->tile.below = above;
}

static void fill_with_zero(const struct starry_knots *knots, void *lanes, size_t cols)
{
    const size_t count = cols * knots->count;
    if (knots->lane_bytes == sizeof(int32_t))
        for (size_t i = 0; i < count; i++)
            ((int32_t *)lanes)[i] = (int32_t)knots->zero;
    else
        for (size_t i = 0; i < count; i++)
            ((int64_t *)lanes)[i] = knots->zero;
}

lode_status starry_backward_pass(const struct starry_sweep *sweep, struct starry_search *search)
{
    lode_solver *solver = sweep->solver;
    const struct starry_knots *knots = &search->knots;
    const size_t rows = sweep->board->rows, top = sweep->row, threads = team_size(sweep->team);
    const size_t first_col = sweep->window.first * starry_block_cols(sweep);
    const size_t cols =
        min_size(sweep->window.end * starry_block_cols(sweep), sweep->board->cols) - first_col;
    const size_t column_bytes = starry_column_bytes(knots),
                 spacing = spacing_for(solver, column_bytes);
    const struct sizes sizes = sizes_for(solver, rows - top, cols, column_bytes, threads);

    search->checkpoints = NULL;
    struct starry_bounds *checkpoints = solver_scratch(solver, SCRATCH_BOUNDS, sizes.all);
    if (!checkpoints)
        return LODE_ERROR_MEMORY;
    char *spare = (char *)checkpoints + sizes.table, *lines = spare + 2 * sizes.line;
    const size_t widest = tile_cols(solver, column_bytes), tiles = divide_up(cols, widest);
    struct backward_pass pass = {
        .kernel = sweep->kernel->backward[knots->lane_bytes == sizeof(int64_t)],
        .tile = {.largest = sweep->largest,
                 .below = {knots, spare, search->guesses[starry_guess_index(rows)], 0},
                 .scratch = spare + sizes.lines},
        .tiles = tiles > 1 ? min_size(round_up(tiles, threads), cols) : 1,
        .scratch_bytes = starry_backward_tile_bytes(column_bytes, widest),
    };
    fill_with_zero(knots, spare, cols);

    for (size_t bottom = rows, row; bottom > top; bottom = row) {
        row = (bottom - 1) / BACKWARD_ROWS * BACKWARD_ROWS;
        struct starry_bounds above = {knots, spare + (pass.tile.below.lanes == spare) * sizes.line,
                                      search->guesses[starry_guess_index(row)],
                                      sweep->limits[row / LIMITS_SPACING].max_sum};
        if ((row - top) % spacing == 0) {
            above.lanes = lines + (row - top) / spacing * sizes.line;
            checkpoints[(row - top) / spacing] = above;
        }
        advance_rows(sweep->team, &pass,
                     grid_part(sweep->board, row, first_col, bottom - row, cols), above);
        if (!solver_go_on(solver, rows - row, rows - top))
            return LODE_CANCELLED;
    }
    search->checkpoints = checkpoints;
    search->top = top, search->spacing = spacing, search->first_col = first_col;
    return LODE_OK;
}
