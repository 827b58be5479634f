/*
 * Many grids: threads take the small ones whole, then share each large one in turn. Small grids of
 * one shape are solved side by side, a lane each, so a mixture is first sorted by shape.
 */
#include "drivers.h"
#include "variant.h"

#include <string.h>

/* A thread takes about this many cells at a time, and progress is reported every so many takes. */
enum { CELLS_A_TAKE = 1 << 18, TAKES_A_REPORT = 32, MOST_TAKES = 1 << 30 };

/* Sorting pays for itself from about this many grids. Those with a longer side keep their order. */
enum {
    FEWEST_SORTED = 128,
    SORTED_SIDE = 64,
    SHAPE_KEYS = TYPE_COUNT * SORTED_SIDE * SORTED_SIDE + 1
};

/* A group is solved with its last grid repeated, unless this leaves less than a part of it real. */
enum { EMPTIEST_GROUP = 4 };

struct batch {
    lode_solver *solver;
    struct team *team;
    const struct grid_methods *methods;
    const struct kernel *kernel;
    const lode_grid *grids;
    int64_t *scores;
    size_t count;
    const size_t *order; /* NULL for the caller's own */
    bool alike;
    size_t take;
    size_t group; /* the most grids that are solved at once */
    char *scratch;
    size_t scratch_bytes;
    _Atomic bool used_games;
};

static const lode_grid *grid_number(const struct batch *batch, size_t number)
{
    return batch->grids + (batch->order ? batch->order[number] : number);
}

/* Lists the cells of up to `most` grids of this shape from `first` on, and returns how many. */
static size_t list_cells(const struct batch *batch, const lode_grid *shape, size_t first,
                         size_t most, const char **cells)
{
    const size_t count = min_size(most, batch->count - first);
    size_t i = 0;
    if (batch->alike)
        for (; i < count; i++)
            cells[i] = batch->grids[first + i].cells;
    for (; i < count && same_shape(grid_number(batch, first + i), shape); i++)
        cells[i] = grid_number(batch, first + i)->cells;
    for (size_t spare = i; spare < most; spare++)
        cells[spare] = shape->cells;
    return i;
}

/* Scores the grids from `first` on that share its shape, up to `end`, and returns where it stopped.
 */
static size_t solve_alike(struct batch *batch, size_t first, size_t end, void *scratch)
{
    const lode_grid *shape = grid_number(batch, first);
    const struct small_grid small = batch->methods->small(batch->solver, batch->kernel, shape);
    const char *lists[2][MOST_GAMES], **cells = lists[0], **next = lists[1];
    size_t count = min_size(list_cells(batch, shape, first, small.games, cells), end - first);
    while (small.bytes > 0 && count > 0) {
        const size_t following = list_cells(batch, shape, first + count, small.games, next);
        int64_t scores[MOST_GAMES];
        const bool in_place = !batch->order && count == small.games;
        int64_t *to = in_place ? batch->scores + first : scores;
        if (count > small.games / EMPTIEST_GROUP && small.games > 1) {
            batch->methods->together(batch->solver, shape, cells, next, to, scratch);
            if (!batch->used_games)
                batch->used_games = true;
        } else {
            for (size_t i = 0, after = first + 1; i < count; i++, after++)
                to[i] = batch->methods->alone(
                    batch->solver, batch->kernel, grid_number(batch, first + i),
                    after < batch->count ? grid_number(batch, after)->cells : NULL, scratch);
        }
        for (size_t i = 0; !in_place && i < count; i++)
            batch->scores[grid_number(batch, first + i) - batch->grids] = to[i];
        first += count, count = min_size(following, end - first);
        const char **spare = cells;
        cells = next, next = spare;
    }
    return first + count;
}

static void solve_small_grids(void *context, size_t take, size_t next_take, size_t member)
{
    struct batch *batch = context;
    const size_t end = min_size(next_take * batch->take, batch->count);
    for (size_t first = take * batch->take; first < end;)
        first = solve_alike(batch, first, end, batch->scratch + member * batch->scratch_bytes);
    if (next_take % TAKES_A_REPORT == 0 && next_take * batch->take <= batch->count)
        team_go_on(batch->team, member, TAKES_A_REPORT * batch->take, batch->count);
}

static lode_status lead(void *context, struct team *team)
{
    struct batch *batch = context;
    batch->team = team;
    batch->take = min_size(batch->take, divide_up(batch->count, 4 * team_size(team)));
    batch->take =
        round_up(max_size(batch->take, divide_up(batch->count, MOST_TAKES)), batch->group);
    batch->scratch =
        solver_scratch(batch->solver, SCRATCH_TILES, team_size(team) * batch->scratch_bytes);
    if (!batch->scratch)
        return LODE_ERROR_MEMORY;
    team_share(team, divide_up(batch->count, batch->take), 1, solve_small_grids, batch);
    batch->solver->used_games = batch->used_games;
    return team_cancelled(team) ? LODE_CANCELLED : LODE_OK;
}

static size_t shape_key(const lode_grid *grid)
{
    return grid->rows > SORTED_SIDE || grid->cols > SORTED_SIDE
               ? SHAPE_KEYS - 1
               : (grid->type * SORTED_SIDE + grid->rows - 1) * SORTED_SIDE + grid->cols - 1;
}

/* A counting sort. False if there is no memory for it. */
static bool sort_by_shape(struct batch *batch)
{
    size_t *starts = solver_scratch(batch->solver, SCRATCH_ORDER,
                                    times(SHAPE_KEYS + batch->count, sizeof(size_t)));
    if (!starts)
        return false;
    memset(starts, 0, SHAPE_KEYS * sizeof *starts);
    for (size_t i = 0; i < batch->count; i++)
        starts[shape_key(&batch->grids[i])]++;
    for (size_t key = 0, sum = 0; key < SHAPE_KEYS; key++) {
        const size_t count = starts[key];
        starts[key] = sum, sum += count;
    }
    size_t *order = starts + SHAPE_KEYS;
    for (size_t i = 0; i < batch->count; i++)
        order[starts[shape_key(&batch->grids[i])]++] = i;
    batch->order = order;
    return true;
}

/* What a batch holds. */
struct census {
    size_t all_cells;
    size_t small_cells;
    size_t small_count;
    size_t most_games;
};

static struct census take_census(struct batch *batch)
{
    struct census census = {0};
    for (size_t first = 0, end; first < batch->count; first = end) {
        const lode_grid *shape = grid_number(batch, first);
        end = batch->alike ? batch->count : first + 1;
        while (end < batch->count && same_shape(grid_number(batch, end), shape))
            end++;
        const struct small_grid small = batch->methods->small(batch->solver, batch->kernel, shape);
        const size_t cells = times(shape->rows * shape->cols, end - first);
        batch->scratch_bytes = max_size(batch->scratch_bytes, round_up(small.bytes, CACHE_LINE));
        census.all_cells = plus(census.all_cells, cells);
        census.small_cells += small.bytes > 0 ? cells : 0;
        census.small_count += small.bytes > 0 ? end - first : 0;
        census.most_games = max_size(census.most_games, small.games);
    }
    return census;
}

lode_status batch_solve(lode_solver *solver, const struct grid_methods *methods,
                        const struct kernel *kernel, struct grid_list list, int64_t *scores)
{
    struct batch batch = {.solver = solver,
                          .methods = methods,
                          .kernel = kernel,
                          .grids = list.grids,
                          .scores = scores,
                          .count = list.count,
                          .alike = list.runs == 1};
    if (list.runs * MOST_GAMES > list.count &&
        (list.runs >= FEWEST_SORTED || solver->tiny_blocks) && !batch.alike &&
        !sort_by_shape(&batch))
        return LODE_ERROR_MEMORY;
    const struct census census = take_census(&batch);

    lode_status status = LODE_OK;
    solver->span.length = 0;
    if (census.small_count > 1) {
        batch.take = divide_up(CELLS_A_TAKE, census.small_cells / census.small_count);
        batch.group = census.most_games;
        solver->span.length = (double)census.small_cells / (double)census.all_cells;
        status = team_run(solver,
                          demand_for(solver, kernel->problem, list.grids->type, census.small_cells,
                                     census.small_count),
                          lead, &batch);
        if (census.small_count == list.count)
            return status;
    }

    double done = solver->span.length;
    for (size_t i = 0; i < list.count && status == LODE_OK; i++) {
        const lode_grid *grid = list.grids + i;
        if (census.small_count > 1 && methods->small(solver, kernel, grid).bytes > 0)
            continue;
        const double share = (double)(grid->rows * grid->cols) / (double)census.all_cells;
        solver->span = (struct progress_span){done, share};
        if (i > 0 && !solver_go_on(solver, 0, 1))
            return LODE_CANCELLED;
        struct grid_answer answer = {0};
        status = methods->solve(solver, kernel, grid, &answer);
        scores[i] = answer.score;
        done += share;
    }
    return status;
}
