/*
 * A Starry Field path without the table.
 *
 * The game saves its state at up to MOST_CHECKPOINTS rows, and the segments between them are traced
 * from last to first. A segment too long to trace at once is played again with checkpoints of its
 * own, so each factor of MOST_CHECKPOINTS in the rows costs one more pass.
 */
#include "starry_game.h"

enum { LEAF_ROWS = 64, MOST_CHECKPOINTS = 32, TINY_CHECKPOINTS = 3 };

struct checkpoint {
    struct block memory;
    struct starry_state state;
};

struct tracer {
    lode_solver *solver;
    struct starry_game game;
    int64_t score;
    struct starry_place place;
    size_t *path;
    int64_t *table;
};

static size_t leaf_rows(const lode_solver *solver)
{
    return solver->tiny_blocks ? DEEPEST_TILE : LEAF_ROWS;
}

static size_t segment_rows(const lode_solver *solver, size_t rows)
{
    const size_t most = solver->tiny_blocks ? TINY_CHECKPOINTS : MOST_CHECKPOINTS;
    return round_up(divide_up(rows, most), leaf_rows(solver));
}

static size_t table_bytes(const lode_solver *solver, const lode_grid *board)
{
    return starry_trace_bytes(min_size(leaf_rows(solver), board->rows));
}

static lode_status save(struct tracer *tracer, struct checkpoint *checkpoint)
{
    const struct starry_game *game = &tracer->game;
    size_t planes = 0;
    for (size_t block = 0; block < game->blocks; block++)
        planes = max_size(planes, game->state.bands[block].count);
    if (!block_allocate(tracer->solver, &checkpoint->memory,
                        starry_state_bytes(game->blocks, planes)))
        return LODE_ERROR_MEMORY;
    checkpoint->state = starry_state_in(checkpoint->memory.start, game->blocks, planes);
    starry_state_copy(&checkpoint->state, &game->state, game->blocks);
    return LODE_OK;
}

/* Traces from the game's row up to `bottom`. Only the first call does not know where to end. */
static lode_status trace(struct tracer *tracer, size_t bottom, bool first_call)
{
    lode_solver *solver = tracer->solver;
    struct starry_game *game = &tracer->game;
    const size_t top = game->row, segment = segment_rows(solver, bottom - top);
    const size_t count = divide_up(bottom - top, segment), lane_bytes = game->lanes->lane_bytes;
    struct checkpoint checkpoints[MOST_CHECKPOINTS] = {0};

    lode_status status = LODE_OK;
    for (size_t i = 0; i < count && status == LODE_OK; i++) {
        status = save(tracer, &checkpoints[i]);
        if (status == LODE_OK && (first_call || i + 1 < count))
            status = starry_play(solver, game, min_size(game->row + segment, bottom));
    }
    if (first_call && status == LODE_OK) {
        tracer->score = game->best;
        tracer->place = starry_find(&game->state, lane_bytes, game->board->cols, game->best);
    }

    const struct progress_span span = solver->span;
    for (size_t i = count; i-- > 0;) {
        const size_t row = top + i * segment, end = min_size(row + segment, bottom);
        if (first_call) /* the second half of the progress, if there is a second pass */
            solver->span = (struct progress_span){
                span.start + span.length * (2 - (double)(i + 1) / (double)count), 0};
        if (status == LODE_OK && segment == leaf_rows(solver)) {
            starry_trace(game->board, row, end, &checkpoints[i].state, lane_bytes, &tracer->place,
                         tracer->path, tracer->table);
        } else if (status == LODE_OK) {
            status = starry_restore(solver, game, row, &checkpoints[i].state);
            if (status == LODE_OK)
                status = trace(tracer, end, false);
        }
        block_release(solver, &checkpoints[i].memory);
    }
    return status;
}

/* One team serves all the segments. */
static lode_status lead(void *context, struct team *team)
{
    (void)team;
    struct tracer *tracer = context;
    return trace(tracer, tracer->game.board->rows, true);
}

lode_status starry_path(lode_solver *solver, const struct starry_kernel *kernel,
                        const lode_grid *board, int64_t *score, size_t *path)
{
    struct tracer tracer = {.solver = solver, .path = path};
    tracer.table = solver_scratch(solver, SCRATCH_PATH, table_bytes(solver, board));
    if (segment_rows(solver, board->rows) > leaf_rows(solver))
        solver->span.length /= 2;
    lode_status status =
        tracer.table ? starry_start(solver, kernel, board, &tracer.game) : LODE_ERROR_MEMORY;
    if (status == LODE_OK)
        status = team_run(solver, starry_crowd(solver, &tracer.game), lead, &tracer);
    *score = tracer.score;
    return status;
}

struct need starry_path_need(const lode_solver *solver, const struct starry_kernel *kernel,
                             const lode_grid *board)
{
    size_t checkpoints = 0, rows = board->rows;
    do {
        checkpoints += divide_up(rows, segment_rows(solver, rows));
        rows = segment_rows(solver, rows);
    } while (rows > leaf_rows(solver));
    struct need need = starry_need(solver, kernel, board);
    need.least += table_bytes(solver, board);
    need.most = plus(plus(need.most, table_bytes(solver, board)),
                     times(checkpoints, starry_most_state_bytes(kernel, board)));
    return need;
}
