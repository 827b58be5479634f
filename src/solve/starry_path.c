/*
 * A Starry Field path without the table.
 *
 * The game saves its state after every turn while those fit a budget, and otherwise after every
 * second turn, every fourth, and so on. The segments between them are traced from last to first.
 * One of several turns is played again, with checkpoints of its own, but only in the cone above its
 * end.
 *
 * Playing again may prune differently. But no pruning ever drops a best path that ends with the
 * highest multiplier of any, and that is the one traced.
 */
#include "starry_path.h"

#include "starry_bounds.h"
#include "variant.h"

#include <string.h>

/* Of the first pass. Each level below it has a quarter of that of the level above. */
enum {
    LEAST_BUDGET = 512 << 10,
    MOST_BUDGET = 128 << 20,
    SQUARES_A_BYTE = 2,
    TINY_BUDGET = 8 << 10
};

/* It lies after its saved state, so that the stack can be read from the top. */
struct footer {
    _Alignas(CACHE_LINE) size_t row;
    size_t bytes; /* with the state */
};

struct tracer {
    struct starry_game *game;
    struct starry_sieve sieve;
    struct starry_place place;
    size_t *path;
    void *table;
};

/* The checkpoints of one pass. */
struct stack {
    struct block memory;
    size_t used;
    size_t count;
    size_t top;
    size_t spacing;
    size_t budget;
};

static size_t budget_for(const lode_solver *solver, const lode_grid *board)
{
    const size_t bytes = board->rows * board->cols / SQUARES_A_BYTE;
    return solver->tiny_blocks ? TINY_BUDGET : min_size(max_size(bytes, LEAST_BUDGET), MOST_BUDGET);
}

static struct footer footer_before(const struct stack *stack, size_t end)
{
    return *(const struct footer *)(stack->memory.start + end - sizeof(struct footer));
}

/* Drops every second checkpoint, by packing the others against the top and moving them down. */
static void thin_out(struct stack *stack)
{
    stack->spacing *= 2;
    size_t packed = stack->used;
    for (size_t end = stack->used; end > 0;) {
        const struct footer footer = footer_before(stack, end);
        end -= footer.bytes;
        if ((footer.row - stack->top) % stack->spacing == 0) {
            packed -= footer.bytes;
            memmove(stack->memory.start + packed, stack->memory.start + end, footer.bytes);
        } else {
            stack->count--;
        }
    }
    stack->used -= packed;
    memmove(stack->memory.start, stack->memory.start + packed, stack->used);
}

/* Room for four times what is needed, but for no more than the budget if that is enough. */
static bool make_room(lode_solver *solver, struct stack *stack, size_t needed)
{
    struct block larger;
    if (stack->memory.start && needed <= stack->memory.bytes)
        return true;
    if (!block_allocate(solver, &larger, max_size(needed, min_size(4 * needed, stack->budget))))
        return false;
    if (stack->memory.start)
        memcpy(larger.start, stack->memory.start, stack->used);
    block_release(solver, &stack->memory);
    stack->memory = larger;
    return true;
}

/* Two checkpoints are kept whatever they take, or the segments would get no shorter. */
static lode_status push_if_due(struct stack *stack, const struct starry_game *game)
{
    while ((game->row - stack->top) % stack->spacing == 0) {
        const size_t bytes = starry_saved_bytes(game) + sizeof(struct footer);
        const size_t needed = stack->used + bytes;
        if ((stack->count < 2 || needed <= stack->budget) &&
            make_room(game->solver, stack, needed)) {
            starry_save(game, stack->memory.start + stack->used);
            *(struct footer *)(stack->memory.start + needed - sizeof(struct footer)) =
                (struct footer){game->row, bytes};
            stack->used = needed, stack->count++;
            break;
        }
        if (stack->count < 2)
            return LODE_ERROR_MEMORY;
        thin_out(stack);
    }
    return LODE_OK;
}

/* Keeps the game to the columns from which the place is `rows` away or less. */
static void narrow_window(const struct tracer *tracer, size_t rows)
{
    struct starry_game *game = tracer->game;
    const size_t col = tracer->place.col, block_cols = starry_block_cols(game);
    game->window = (struct starry_blocks){(col - min_size(col, rows)) / block_cols,
                                          min_size((col + rows) / block_cols + 1, game->blocks)};
}

/* Keeps the state to the multipliers from which the place's can be reached in row `bottom`. */
static void narrow_bands(const struct tracer *tracer, size_t bottom)
{
    const struct starry_state *state = &tracer->game->state;
    const size_t most = tracer->place.multiplier;
    const size_t least = most - min_size(most, bottom - tracer->game->row);
    for (struct starry_band *band = state->bands + state->first; band < state->bands + state->end;
         band++) {
        const size_t low = max_size(band->low, least),
                     end = min_size(band->low + band->count, most + 1);
        *band = low < end ? (struct starry_band){(uint32_t)low, (uint32_t)(end - low),
                                                 band->start + (low - band->low)}
                          : (struct starry_band){0};
    }
}

static lode_status trace_segment(struct tracer *tracer, size_t bottom, size_t budget);

/* Traces from the place, which is in row `bottom`, up to the first checkpoint. */
static lode_status unwind(struct tracer *tracer, struct stack *stack, size_t bottom, bool reports)
{
    struct starry_game *game = tracer->game;
    lode_status status = LODE_OK;
    while (stack->used > 0 && status == LODE_OK) {
        const struct footer footer = footer_before(stack, stack->used);
        stack->used -= footer.bytes;
        narrow_window(tracer, bottom - footer.row);
        status = starry_restore(game, stack->memory.start + stack->used);
        if (status == LODE_OK)
            status = trace_segment(tracer, bottom, stack->budget / 4);
        bottom = footer.row;
        if (status == LODE_OK && reports &&
            !solver_go_on(game->solver, game->board->rows - bottom, game->board->rows))
            status = LODE_CANCELLED;
    }
    return status;
}

/* Traces from the place, which is in row `bottom`, up to the game's row. */
static lode_status trace_segment(struct tracer *tracer, size_t bottom, size_t budget)
{
    struct starry_game *game = tracer->game;
    const size_t depth = game->lanes->depth;
    if (bottom - game->row <= depth) {
        const lode_grid rows =
            grid_part(game->board, game->row, 0, bottom - game->row, game->board->cols);
        game->lanes->trace(&rows, &game->state, &tracer->place, tracer->path + game->row,
                           tracer->table);
        return LODE_OK;
    }
    struct stack stack = {.top = game->row, .spacing = depth, .budget = budget};
    narrow_bands(tracer, bottom);
    lode_status status = push_if_due(&stack, game);
    while (status == LODE_OK && game->row + depth < bottom) {
        narrow_window(tracer, bottom - game->row - depth);
        status = starry_sifted_turn(game, &tracer->sieve);
        narrow_bands(tracer, bottom);
        if (status == LODE_OK)
            status = push_if_due(&stack, game);
    }
    if (status == LODE_OK)
        status = unwind(tracer, &stack, bottom, false);
    block_release(game->solver, &stack.memory);
    return status;
}

static size_t table_bytes(const lode_grid *board)
{
    return starry_trace_bytes(min_size(DEEPEST_TILE, board->rows));
}

lode_status starry_path(struct starry_game *game, size_t *path)
{
    lode_solver *solver = game->solver;
    const lode_grid *board = game->board;
    struct tracer tracer;
    tracer.game = game, tracer.path = path;
    starry_sieve_open(&tracer.sieve);
    tracer.table = solver_scratch(solver, SCRATCH_PATH, table_bytes(board));
    struct stack stack = {.spacing = game->lanes->depth, .budget = budget_for(solver, board)};
    const struct progress_span whole = solver->span;
    /* Only on a narrow board are the cones a large part of it. */
    const double first_pass = board->rows > 8 * board->cols ? 0.55 : 0.9;
    solver->span.length *= first_pass;

    lode_status status = tracer.table ? LODE_OK : LODE_ERROR_MEMORY;
    while (status == LODE_OK && game->row < board->rows) {
        status = push_if_due(&stack, game);
        if (status == LODE_OK)
            status = starry_advance(game, &tracer.sieve);
    }
    if (status == LODE_OK) {
        const int64_t best = tracer.sieve.bar = game->best;
        tracer.place = starry_find(&game->state, game->lanes->lane_bytes, board->cols, best);
        solver->span = (struct progress_span){whole.start + first_pass * whole.length,
                                              (1 - first_pass) * whole.length};
        status = unwind(&tracer, &stack, board->rows, true);
        game->best = best;
    }
    block_release(solver, &stack.memory);
    return status;
}

/* A level's spacing is at most half that above, and a stack that grows is held twice for a moment.
 */
size_t starry_path_bytes(const lode_solver *solver, const struct starry_kernel *kernel,
                         const lode_grid *board)
{
    size_t levels = 2;
    for (size_t turns = divide_up(board->rows, SHALLOWEST_TILE); turns > 1;
         turns = divide_up(turns, 2))
        levels++;
    const size_t checkpoint = plus(starry_most_saved_bytes(kernel, board), sizeof(struct footer));
    return plus(table_bytes(board) + 3 * budget_for(solver, board), times(2 * levels, checkpoint));
}
