/*
 * Gold Mine along its length, for grids too narrow to share across (rank convergence, after Maleki,
 * Musuvathi and Mytkowicz).
 *
 * Threads sweep each stretch from a guessed line of zeros, and save its line at a few marks.
 * Then one thread goes through the stretches in order, sweeping again from the true line. Once its
 * line differs from a saved one by a constant, it always will, so it skips to the stretch's end.
 * If that never happens it has simply made the serial sweep. The result is exact either way.
 */
#include "drivers.h"

#include <string.h>

/* Each mark lies twice as far into a stretch as the one before, and the last is its end. */
enum { MARKS = 12 };

/* Several stretches, so that a fast thread can take a slow one's. Each is one tile wide. */
enum { STRETCHES_A_THREAD = 4, WIDEST = GOLD_ANY_TILE, TINY_WIDEST = 150 };

struct lengthwise {
    struct team *team;
    struct gold_sweep *sweep;
    int64_t *saved;
    char *scratch;
    size_t tile_bytes;
    size_t stretches;
};

static size_t line_pitch(size_t width)
{
    return round_up(width, 8);
}

/* Random cells forget their start after about width^1.5 steps; a stretch needs far more. */
size_t gold_lengthwise_parts(const lode_solver *solver, const struct mine *mine)
{
    const size_t width = mine_width(mine);
    if (width > (solver->tiny_blocks ? TINY_WIDEST : WIDEST))
        return 0;
    if (solver->tiny_blocks)
        return mine_steps(mine) / (2 * width);
    size_t root = 1;
    while (root * root < width)
        root *= 2;
    return mine_steps(mine) / (8 * width * root + 1024);
}

static size_t saved_bytes(size_t width, size_t stretches)
{
    return stretches * MARKS * line_pitch(width) * sizeof(int64_t);
}

size_t gold_lengthwise_bytes(size_t width, int threads)
{
    return threads > 1 ? saved_bytes(min_size(width, WIDEST), (size_t)threads * STRETCHES_A_THREAD)
                       : 0;
}

static int64_t *saved_line(const struct lengthwise *lengthwise, size_t stretch, size_t mark)
{
    return lengthwise->saved +
           (stretch * MARKS + mark) * line_pitch(mine_width(&lengthwise->sweep->mine));
}

static size_t mark_step(const struct lengthwise *lengthwise, size_t stretch, size_t mark)
{
    const size_t steps = mine_steps(&lengthwise->sweep->mine);
    const size_t first = share_start(steps, lengthwise->stretches, stretch);
    const size_t length = share_start(steps, lengthwise->stretches, stretch + 1) - first;
    return first + divide_up(length, (size_t)1 << (MARKS - 1 - mark));
}

static size_t step_before(const struct lengthwise *lengthwise, size_t stretch, size_t mark)
{
    return mark > 0
               ? mark_step(lengthwise, stretch, mark - 1)
               : share_start(mine_steps(&lengthwise->sweep->mine), lengthwise->stretches, stretch);
}

/* Takes `before` from the previous mark, or the stretch's start, to `after` at this mark. */
static void sweep_to_mark(const struct lengthwise *lengthwise, size_t stretch, size_t mark,
                          const int64_t *before, int64_t *after, void *scratch)
{
    const struct mine *mine = &lengthwise->sweep->mine;
    const size_t from = step_before(lengthwise, stretch, mark);
    const size_t steps = mark_step(lengthwise, stretch, mark) - from;
    if (before && steps == 0) {
        memmove(after, before, mine_width(mine) * sizeof *after);
        return;
    }
    const struct gold_sweep part = {lengthwise->sweep->kernel,
                                    mine_part(mine, from, 0, steps, mine_width(mine)), before,
                                    after, 0};
    gold_one_tile(&part, NULL, scratch);
}

static void guess_stretches(void *context, size_t first, size_t end, size_t member)
{
    const struct lengthwise *lengthwise = context;
    void *scratch = lengthwise->scratch + member * lengthwise->tile_bytes;
    for (size_t stretch = first; stretch < end; stretch++) {
        const int64_t *before = stretch == 0 ? lengthwise->sweep->before : NULL;
        for (size_t mark = 0; mark < MARKS; mark++) {
            sweep_to_mark(lengthwise, stretch, mark, before, saved_line(lengthwise, stretch, mark),
                          scratch);
            before = saved_line(lengthwise, stretch, mark);
            const size_t steps =
                mark_step(lengthwise, stretch, mark) - step_before(lengthwise, stretch, mark);
            if (!team_go_on(lengthwise->team, member, steps, mine_steps(&lengthwise->sweep->mine)))
                return;
        }
    }
}

static bool differ_by_a_constant(const int64_t *a, const int64_t *b, size_t width)
{
    for (size_t i = 1; i < width; i++)
        if (a[i] - a[0] != b[i] - b[0])
            return false;
    return true;
}

/* Takes the true `line` from the start of a stretch to its end. */
static void repair_stretch(const struct lengthwise *lengthwise, size_t stretch, int64_t *line)
{
    const size_t width = mine_width(&lengthwise->sweep->mine);
    for (size_t mark = 0; mark < MARKS; mark++) {
        sweep_to_mark(lengthwise, stretch, mark, line, line, lengthwise->scratch);
        const int64_t *guess = saved_line(lengthwise, stretch, mark);
        if (differ_by_a_constant(line, guess, width)) {
            const int64_t lead = line[0] - guess[0];
            for (size_t i = 0; i < width; i++)
                line[i] = saved_line(lengthwise, stretch, MARKS - 1)[i] + lead;
            return;
        }
    }
}

lode_status gold_sweep_lengthwise(lode_solver *solver, struct team *team, struct gold_sweep *sweep,
                                  char *scratch, size_t tile_bytes)
{
    const size_t width = mine_width(&sweep->mine), threads = team_size(team);
    const size_t parts = gold_lengthwise_parts(solver, &sweep->mine);
    const size_t each =
        min_size(max_size(parts / threads / STRETCHES_A_THREAD, 1), STRETCHES_A_THREAD);
    struct lengthwise lengthwise = {team,    sweep,      NULL,
                                    scratch, tile_bytes, min_size(parts, threads * each)};
    lengthwise.saved =
        solver_scratch(solver, SCRATCH_LINES, saved_bytes(width, lengthwise.stretches));
    if (!lengthwise.saved)
        return LODE_ERROR_MEMORY;
    team_share(team, lengthwise.stretches, 1, guess_stretches, &lengthwise);
    if (team_cancelled(team))
        return LODE_CANCELLED;

    int64_t *line = saved_line(&lengthwise, 0, MARKS - 1);
    for (size_t stretch = 1; stretch < lengthwise.stretches; stretch++) {
        if (!solver_go_on(solver, 1, 1))
            return LODE_CANCELLED;
        repair_stretch(&lengthwise, stretch, line);
    }
    sweep->best = line[0];
    for (size_t i = 1; i < width; i++)
        sweep->best = mine_better(&sweep->mine, sweep->best, line[i]);
    if (sweep->after)
        memcpy(sweep->after, line, width * sizeof *line);
    return LODE_OK;
}
