/*
 * A Starry Field path without the table.
 *
 * The sweep saves its state after every row of tiles while those fit a budget, and otherwise after
 * every second, every fourth, and so on. The segments between them are traced from last to first. A
 * segment that is more than one tile deep is swept again, with checkpoints of its own, but only in
 * the cone above its end.
 *
 * Sweeping again may prune differently. But no pruning ever drops a best path that ends with the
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
    struct starry_sweep *sweep;
    struct starry_search search;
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
static lode_status push_if_due(struct stack *stack, const struct starry_sweep *sweep)
{
    while ((sweep->row - stack->top) % stack->spacing == 0) {
        const size_t bytes = starry_saved_bytes(sweep) + sizeof(struct footer);
        const size_t needed = stack->used + bytes;
        if ((stack->count < 2 || needed <= stack->budget) &&
            make_room(sweep->solver, stack, needed)) {
            starry_save(sweep, stack->memory.start + stack->used);
            *(struct footer *)(stack->memory.start + needed - sizeof(struct footer)) =
                (struct footer){sweep->row, bytes};
            stack->used = needed, stack->count++;
            break;
        }
        if (stack->count < 2)
            return LODE_ERROR_MEMORY;
        thin_out(stack);
    }
    return LODE_OK;
}

/* Keeps the sweep to the columns from which the place is `rows` away or less. */
static void narrow_window(const struct tracer *tracer, size_t rows)
{
    struct starry_sweep *sweep = tracer->sweep;
    const size_t col = tracer->place.col, block_cols = starry_block_cols(sweep);
    sweep->window = (struct starry_blocks){(col - min_size(col, rows)) / block_cols,
                                           min_size((col + rows) / block_cols + 1, sweep->blocks)};
}

/* Keeps the state to the multipliers from which the place's can be reached in row `bottom`. */
static void narrow_bands(const struct tracer *tracer, size_t bottom)
{
    const struct starry_state *state = &tracer->sweep->state;
    const size_t most = tracer->place.multiplier;
    const size_t least = most - min_size(most, bottom - tracer->sweep->row);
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
    struct starry_sweep *sweep = tracer->sweep;
    lode_status status = LODE_OK;
    while (stack->used > 0 && status == LODE_OK) {
        const struct footer footer = footer_before(stack, stack->used);
        stack->used -= footer.bytes;
        narrow_window(tracer, bottom - footer.row);
        status = starry_restore(sweep, stack->memory.start + stack->used);
        if (status == LODE_OK)
            status = trace_segment(tracer, bottom, stack->budget / 4);
        bottom = footer.row;
        if (status == LODE_OK && reports &&
            !solver_go_on(sweep->solver, sweep->board->rows - bottom, sweep->board->rows))
            status = LODE_CANCELLED;
    }
    return status;
}

/* Traces from the place, which is in row `bottom`, up to the sweep's row. */
static lode_status trace_segment(struct tracer *tracer, size_t bottom, size_t budget)
{
    struct starry_sweep *sweep = tracer->sweep;
    const size_t depth = sweep->lanes->depth;
    if (bottom - sweep->row <= depth) {
        const lode_grid rows =
            grid_part(sweep->board, sweep->row, 0, bottom - sweep->row, sweep->board->cols);
        sweep->lanes->trace(&rows, &sweep->state, &tracer->place, tracer->path + sweep->row,
                            tracer->table);
        return LODE_OK;
    }
    struct stack stack = {.top = sweep->row, .spacing = depth, .budget = budget};
    narrow_bands(tracer, bottom);
    lode_status status = push_if_due(&stack, sweep);
    while (status == LODE_OK && sweep->row + depth < bottom) {
        narrow_window(tracer, bottom - sweep->row - depth);
        status = starry_advance_and_filter(sweep, &tracer->search);
        narrow_bands(tracer, bottom);
        if (status == LODE_OK)
            status = push_if_due(&stack, sweep);
    }
    if (status == LODE_OK)
        status = unwind(tracer, &stack, bottom, false);
    block_release(sweep->solver, &stack.memory);
    return status;
}

static size_t table_bytes(const lode_grid *board)
{
    return starry_trace_bytes(min_size(DEEPEST_TILE, board->rows));
}

lode_status starry_path(struct starry_sweep *sweep, size_t *path)
{
    lode_solver *solver = sweep->solver;
    const lode_grid *board = sweep->board;
    struct tracer tracer;
    tracer.sweep = sweep, tracer.path = path;
    starry_search_open(&tracer.search);
    tracer.table = solver_scratch(solver, SCRATCH_PATH, table_bytes(board));
    struct stack stack = {.spacing = sweep->lanes->depth, .budget = budget_for(solver, board)};
    const struct progress_span whole = solver->span;
    /* Only on a narrow board are the cones a large part of it. */
    const double first_pass = board->rows > 8 * board->cols ? 0.55 : 0.9;
    solver->span.length *= first_pass;

    lode_status status = tracer.table ? LODE_OK : LODE_ERROR_MEMORY;
    while (status == LODE_OK && sweep->row < board->rows) {
        status = push_if_due(&stack, sweep);
        if (status == LODE_OK)
            status = starry_advance(sweep, &tracer.search);
    }
    if (status == LODE_OK) {
        const int64_t best = tracer.search.incumbent = sweep->best;
        tracer.place = starry_find(&sweep->state, sweep->lanes->lane_bytes, board->cols, best);
        solver->span = (struct progress_span){whole.start + first_pass * whole.length,
                                              (1 - first_pass) * whole.length};
        status = unwind(&tracer, &stack, board->rows, true);
        sweep->best = best;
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
    for (size_t tile_rows = divide_up(board->rows, SHALLOWEST_TILE); tile_rows > 1;
         tile_rows = divide_up(tile_rows, 2))
        levels++;
    const size_t checkpoint = plus(starry_most_saved_bytes(kernel, board), sizeof(struct footer));
    return plus(table_bytes(board) + 3 * budget_for(solver, board), times(2 * levels, checkpoint));
}
