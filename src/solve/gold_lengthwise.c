/*
 * Gold Mine along its length, for grids too narrow to fill a vector or to share across (rank
 * convergence, after Maleki, Musuvathi and Mytkowicz).
 *
 * The grid is cut into stretches, one for each game of each thread's vectors. Every stretch is
 * swept from a guessed line of zeros, and its line is saved at a few marks. Then one thread goes
 * through the stretches in order, sweeping again from the true line. Once its line differs from a
 * saved one by a constant, it always will, so it skips to the stretch's end. If that never happens
 * it has simply made the serial sweep. The result is exact either way, but not for floats,
 * whose rounding depends on that constant.
 */
#include "drivers.h"
#include "variant.h"

#include <string.h>

/* Each mark lies twice as far into a stretch as the one before, and the last is its end. */
enum { MARKS = 12 };

/* A group is the stretches that are swept at once. With several, a fast thread takes a slow one's.
 */
enum { GROUPS_A_THREAD = 4, WIDEST = GOLD_ANY_TILE, TINY_WIDEST = 150 };

/* The probe sweeps at most this part of the grid, twice. */
enum { PROBED_PART = 64 };

struct lengthwise {
    struct team *team;
    const struct gold_sweep *sweep;
    const struct gold_kernel *games_kernel;
    size_t games;
    size_t length; /* of a stretch */
    size_t first_mark;
    int64_t *saved;
    char *scratch;
    size_t scratch_bytes;
};

/* ---- Planning ---- */

/* Random cells forget their start after about width^1.5 steps. */
static size_t forgetting_steps(size_t width)
{
    size_t root = 1;
    while (root * root < width)
        root *= 2;
    return width * root + 16;
}

static size_t least_probed_steps(const lode_solver *solver, size_t width)
{
    return solver->tiny_blocks ? 4 * MOST_GAMES : 4 * PROBED_PART * forgetting_steps(width);
}

size_t gold_lengthwise_games(const lode_solver *solver, const struct mine *mine)
{
    const struct gold_kernel *kernel = gold_games_kernel(solver);
    return kernel && mine_width(mine) <= TINY_WIDEST &&
                   mine_steps(mine) >= least_probed_steps(solver, mine_width(mine))
               ? kernel->games_at_once(mine, true)
               : 1;
}

/* One thread repairs every stretch, so each must be far longer than its repair. */
size_t gold_lengthwise_parts(const lode_solver *solver, const struct mine *mine)
{
    const size_t width = mine_width(mine), games = gold_lengthwise_games(solver, mine);
    if (width > (solver->tiny_blocks ? TINY_WIDEST : WIDEST) || cell_is_float(mine->grid.type))
        return 0;
    if (solver->tiny_blocks)
        return mine_steps(mine) / games / (2 * width);
    return mine_steps(mine) / (games > 1 ? 8 * games : 1) / (8 * forgetting_steps(width) + 1024);
}

static size_t saved_bytes(size_t scores_a_group, size_t groups)
{
    return (groups * MARKS + 1) * scores_a_group * sizeof(int64_t);
}

static size_t member_bytes(const lode_solver *solver, const struct mine *mine, size_t tile_bytes)
{
    const size_t bytes = gold_lengthwise_games(solver, mine) > 1
                             ? gold_games_kernel(solver)->games_bytes(mine, true)
                             : 0;
    return max_size(round_up(bytes, CACHE_LINE), tile_bytes);
}

size_t gold_lengthwise_bytes(const lode_solver *solver, const struct mine *mine, size_t threads)
{
    const size_t width = mine_width(mine), games = gold_lengthwise_games(solver, mine);
    if (games == 1 && threads == 1)
        return 0;
    return threads * member_bytes(solver, mine, 0) +
           saved_bytes(games * min_size(width, WIDEST), threads * GROUPS_A_THREAD);
}

/* ---- Sweeping ---- */

static void sweep_serially(const struct lengthwise *lengthwise, size_t step, size_t end,
                           const int64_t *before, int64_t *after, void *scratch)
{
    const struct mine *mine = &lengthwise->sweep->mine;
    const struct gold_sweep part = {lengthwise->sweep->kernel,
                                    mine_part(mine, step, 0, end - step, mine_width(mine)), before,
                                    after, 0};
    gold_one_tile(&part, NULL, scratch);
}

static bool differ_by_a_constant(const int64_t *a, const int64_t *b, size_t width)
{
    for (size_t i = 1; i < width; i++)
        if (a[i] - a[0] != b[i] - b[0])
            return false;
    return true;
}

/*
 * The steps that lines take to forget their start in the middle of the grid, or 0 if that is too
 * many. Best paths need not cross, so once those from the two edges have met, all have.
 */
static size_t probe(const struct lengthwise *lengthwise)
{
    const struct mine *mine = &lengthwise->sweep->mine;
    const size_t width = mine_width(mine), middle = mine_steps(mine) / 2;
    const int64_t range = (int64_t)cell_highest(mine->grid.type) - cell_lowest(mine->grid.type);
    int64_t *lines[2] = {lengthwise->saved, lengthwise->saved + width};
    memset(lines[0], 0, 2 * width * sizeof(int64_t));
    lines[0][0] = lines[1][width - 1] = (mine->smallest ? -range : range) * (int64_t)width;
    for (size_t done = 0, end = forgetting_steps(width) / 2; end <= mine_steps(mine) / PROBED_PART;
         done = end, end += end / 2) {
        for (size_t i = 0; i < 2; i++)
            sweep_serially(lengthwise, middle + done, middle + end, lines[i], lines[i],
                           lengthwise->scratch);
        if (differ_by_a_constant(lines[0], lines[1], width))
            return end;
    }
    return 0;
}

static size_t mark_step(const struct lengthwise *lengthwise, size_t mark)
{
    return mark + 1 < MARKS ? min_size(lengthwise->first_mark << mark, lengthwise->length)
                            : lengthwise->length;
}

/* The lines of a group's stretches at a mark. Those at their ends are at the last. */
static int64_t *saved_lines(const struct lengthwise *lengthwise, size_t group, size_t mark)
{
    const size_t index = mark_step(lengthwise, mark) == lengthwise->length ? MARKS - 1 : mark;
    return lengthwise->saved +
           (group * MARKS + index) * lengthwise->games * mine_width(&lengthwise->sweep->mine);
}

static void guess_group(const struct lengthwise *lengthwise, size_t group, size_t member)
{
    const struct mine *mine = &lengthwise->sweep->mine;
    const size_t games = lengthwise->games, start = group * games * lengthwise->length;
    void *scratch = lengthwise->scratch + member * lengthwise->scratch_bytes;
    const int64_t *before = NULL;
    for (size_t mark = 0, step = 0; step < lengthwise->length; mark++) {
        const size_t end = mark_step(lengthwise, mark);
        int64_t *after = saved_lines(lengthwise, group, mark);
        const char *cells[MOST_GAMES];
        for (size_t game = 0; game < games; game++)
            cells[game] =
                mine_part(mine, start + game * lengthwise->length + step, 0, 1, 1).grid.cells;
        if (games > 1)
            lengthwise->games_kernel->advance_games(
                &(struct gold_games){mine_part(mine, start + step, 0, end - step, mine_width(mine)),
                                     true, cells, NULL, before, after, scratch});
        else
            sweep_serially(lengthwise, start + step, start + end, before, after, scratch);
        if (!team_go_on(lengthwise->team, member, games * (end - step), mine_steps(mine)))
            return;
        before = after, step = end;
    }
}

static void guess_groups(void *context, size_t first, size_t end, size_t member)
{
    for (size_t group = first; group < end; group++)
        guess_group(context, group, member);
}

/* Takes the true `line` from the start of a stretch to its end. */
static void repair_stretch(const struct lengthwise *lengthwise, size_t stretch, int64_t *line)
{
    const size_t width = mine_width(&lengthwise->sweep->mine), start = stretch * lengthwise->length;
    const size_t group = stretch / lengthwise->games, offset = stretch % lengthwise->games * width;
    for (size_t mark = 0, step = 0; step < lengthwise->length;
         step = mark_step(lengthwise, mark++)) {
        sweep_serially(lengthwise, start + step, start + mark_step(lengthwise, mark), line, line,
                       lengthwise->scratch);
        const int64_t *guess = saved_lines(lengthwise, group, mark) + offset;
        if (differ_by_a_constant(line, guess, width)) {
            const int64_t lead = line[0] - guess[0];
            const int64_t *last = saved_lines(lengthwise, group, MARKS - 1) + offset;
            for (size_t i = 0; i < width; i++)
                line[i] = last[i] + lead;
            return;
        }
    }
}

/* Lanes that lay a power of two apart would compete for a few sets of the cache. */
static size_t stretch_length(size_t steps, size_t stretches)
{
    const size_t length = steps / stretches;
    return length < 16 * CACHE_LINE ? length : length - (length - 37) % CACHE_LINE;
}

lode_status gold_sweep_lengthwise(lode_solver *solver, struct team *team, struct gold_sweep *sweep,
                                  size_t tile_bytes, bool *swept)
{
    const struct mine *mine = &sweep->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine), threads = team_size(team);
    const size_t parts = gold_lengthwise_parts(solver, mine),
                 games = gold_lengthwise_games(solver, mine);
    const size_t each = min_size(max_size(parts / threads / GROUPS_A_THREAD, 1), GROUPS_A_THREAD);
    const size_t groups = threads > 1 && parts > 1 ? min_size(parts, threads * each) : 1;
    struct lengthwise lengthwise = {
        team,
        sweep,
        gold_games_kernel(solver),
        games,
        stretch_length(steps, groups * games),
        .first_mark = solver->tiny_blocks ? 1 : forgetting_steps(width),
        .saved = solver_scratch(solver, SCRATCH_LINES, saved_bytes(games * width, groups)),
        .scratch_bytes = member_bytes(solver, mine, tile_bytes)};
    lengthwise.scratch = solver_scratch(solver, SCRATCH_TILES, threads * lengthwise.scratch_bytes);
    if (!lengthwise.saved || !lengthwise.scratch)
        return LODE_ERROR_MEMORY;
    if (!solver->tiny_blocks && steps >= least_probed_steps(solver, width) &&
        (lengthwise.first_mark = probe(&lengthwise)) == 0)
        return LODE_OK;
    *swept = true;
    solver->used_games |= games > 1;
    team_share(team, groups, 1, guess_groups, &lengthwise);
    if (team_cancelled(team))
        return LODE_CANCELLED;

    int64_t *line = lengthwise.saved + groups * MARKS * games * width;
    memcpy(line, sweep->before ? sweep->before : saved_lines(&lengthwise, 0, MARKS - 1),
           width * sizeof *line);
    for (size_t stretch = sweep->before ? 0 : 1; stretch < groups * games; stretch++) {
        if (!solver_go_on(solver, 1, 1))
            return LODE_CANCELLED;
        repair_stretch(&lengthwise, stretch, line);
    }
    if (groups * games * lengthwise.length < steps)
        sweep_serially(&lengthwise, groups * games * lengthwise.length, steps, line, line,
                       lengthwise.scratch);
    sweep->best = line[0];
    for (size_t i = 1; i < width; i++)
        sweep->best = mine_better(mine, sweep->best, line[i]);
    if (sweep->after)
        memcpy(sweep->after, line, width * sizeof *line);
    return LODE_OK;
}
