/*
 * Gold Mine along its length, for grids too narrow to share across (rank convergence, after Maleki,
 * Musuvathi and Mytkowicz).
 *
 * Each thread sweeps one stretch from a guessed line of zeros, and saves its line at a few marks.
 * Then one thread goes through the stretches in order, sweeping again from the true line. Once its
 * line differs from a saved one by a constant, it always will, so it skips to the stretch's end.
 * If that never happens it has simply made the serial sweep. The result is exact either way.
 */
#include "drivers.h"
#include "team.h"

#include <string.h>

/* Each mark lies twice as far into a stretch as the one before, and the last is its end. */
enum { MARKS = 12 };

struct job {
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

size_t gold_lengthwise_bytes(size_t width, int threads)
{
    return (size_t)threads * MARKS * line_pitch(width) * sizeof(int64_t);
}

static int64_t *saved_line(const struct job *job, size_t stretch, size_t mark)
{
    return job->saved + (stretch * MARKS + mark) * line_pitch(mine_width(&job->sweep->mine));
}

static size_t mark_step(const struct job *job, size_t stretch, size_t mark)
{
    const size_t steps = mine_steps(&job->sweep->mine);
    const size_t first = share_start(steps, job->stretches, stretch);
    const size_t length = share_start(steps, job->stretches, stretch + 1) - first;
    return first + divide_up(length, (size_t)1 << (MARKS - 1 - mark));
}

/* Takes `before` from the previous mark, or the stretch's start, to `after` at this mark. */
static void sweep_to_mark(const struct job *job, size_t stretch, size_t mark, const int64_t *before,
                          int64_t *after, void *scratch)
{
    const struct mine *mine = &job->sweep->mine;
    const size_t from = mark > 0 ? mark_step(job, stretch, mark - 1)
                                 : share_start(mine_steps(mine), job->stretches, stretch);
    const size_t steps = mark_step(job, stretch, mark) - from;
    if (before && steps == 0) {
        memmove(after, before, mine_width(mine) * sizeof *after);
        return;
    }
    const struct gold_sweep part = {
        job->sweep->kernel, mine_part(mine, from, 0, steps, mine_width(mine)), before, after, 0};
    gold_one_tile(&part, scratch);
}

static void guess_stretches(void *context, struct member *member)
{
    const struct job *job = context;
    void *scratch = job->scratch + member->index * job->tile_bytes;
    const size_t end = team_share(member, job->stretches, 1);
    for (size_t stretch = team_share(member, job->stretches, 0); stretch < end; stretch++) {
        const int64_t *before = stretch == 0 ? job->sweep->before : NULL;
        for (size_t mark = 0; mark < MARKS; mark++) {
            sweep_to_mark(job, stretch, mark, before, saved_line(job, stretch, mark), scratch);
            before = saved_line(job, stretch, mark);
            if (!team_go_on(member, mark_step(job, stretch, mark),
                            mark_step(job, end - 1, MARKS - 1)))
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
static void repair_stretch(const struct job *job, size_t stretch, int64_t *line)
{
    const size_t width = mine_width(&job->sweep->mine);
    for (size_t mark = 0; mark < MARKS; mark++) {
        sweep_to_mark(job, stretch, mark, line, line, job->scratch);
        const int64_t *guess = saved_line(job, stretch, mark);
        if (differ_by_a_constant(line, guess, width)) {
            const int64_t lead = line[0] - guess[0];
            for (size_t i = 0; i < width; i++)
                line[i] = saved_line(job, stretch, MARKS - 1)[i] + lead;
            return;
        }
    }
}

lode_status gold_sweep_lengthwise(lode_solver *solver, struct gold_sweep *sweep, int threads,
                                  size_t tile_bytes)
{
    const size_t width = mine_width(&sweep->mine);
    struct job job = {
        .sweep = sweep,
        .saved = solver_scratch(solver, SCRATCH_LINES, gold_lengthwise_bytes(width, threads)),
        .scratch = solver_scratch(solver, SCRATCH_TILES, (size_t)threads * tile_bytes),
        .tile_bytes = tile_bytes,
        .stretches = (size_t)threads,
    };
    if (!job.saved || !job.scratch)
        return LODE_ERROR_MEMORY;
    const lode_status status = team_run(solver, threads, guess_stretches, &job);
    if (status != LODE_OK)
        return status;

    int64_t *line = saved_line(&job, 0, MARKS - 1);
    for (size_t stretch = 1; stretch < job.stretches; stretch++) {
        if (!solver_go_on(solver, 1, 1))
            return LODE_CANCELLED;
        repair_stretch(&job, stretch, line);
    }
    sweep->best = line[0];
    for (size_t i = 1; i < width; i++)
        sweep->best = mine_better(&sweep->mine, sweep->best, line[i]);
    if (sweep->after)
        memcpy(sweep->after, line, width * sizeof *line);
    return LODE_OK;
}
