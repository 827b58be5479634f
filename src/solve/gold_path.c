/*
 * A Gold Mine path without the table.
 *
 * The kernel traces a mine whole if its checkpoints fit the memory allowed. Otherwise a sweep saves
 * its line at up to MOST_CHECKPOINTS places, and the segments between them are traced from last to
 * first in the same way. A path whose end is known lies within n places of it n steps earlier, so
 * each segment is only a narrow window.
 */
#include "drivers.h"
#include "variant.h"

enum { MOST_CHECKPOINTS = 128, CHECKPOINT_BYTES = 32 << 20, TINY_COUNT = 3, TINY_WHOLE_STEPS = 40 };

/* Only on a line this many segments long are their windows a small part of the work. */
enum { SEGMENTS_ACROSS = 8 };

struct tracer {
    lode_solver *solver;
    const struct gold_kernel *kernel;
    struct gold_path *path;
};

/* Memory for one level of checkpoints and those below it, which leaves them a quarter. */
struct room {
    char *start;
    size_t budget;
};

struct segments {
    size_t steps; /* 0 if the kernel traces the mine whole */
    size_t count;
    size_t bytes;
    size_t budget_left;
};

/* Whole bands of the kernel, where it has any and the line is long. */
static size_t segment_unit(const struct tracer *tracer, const struct mine *mine)
{
    struct mine anywhere = *mine; /* the memory needed must not depend on the cells' address */
    anywhere.grid.cells = NULL;
    const size_t band = tracer->kernel->blocking(&anywhere, false).steps;
    return mine_width(mine) >= SEGMENTS_ACROSS * band ? max_size(band, GOLD_ANY_TRACE)
                                                      : GOLD_ANY_TRACE;
}

/* Only the sweep between segments can be `shared` by threads. */
static struct segments segments_of(const struct tracer *tracer, const struct mine *mine,
                                   size_t budget, bool shared)
{
    const size_t steps = mine_steps(mine), width = mine_width(mine);
    const size_t whole = tracer->kernel->trace_bytes(mine), line = width * sizeof(int64_t);
    const bool tiny = tracer->solver->tiny_blocks;
    const bool shortest = steps <= (tiny ? TINY_WHOLE_STEPS : GOLD_ANY_TRACE);
    if (whole < SIZE_MAX && !shared && (shortest || (!tiny && whole <= budget)))
        return (struct segments){.bytes = whole};
    const size_t most =
        tiny ? TINY_COUNT : min_size(max_size(budget / 4 * 3 / line, 2), MOST_CHECKPOINTS);
    const size_t even = round_up(divide_up(steps, most), tiny ? 1 : segment_unit(tracer, mine));
    const size_t length = max_size(min_size(even, steps), 1);
    const size_t count = divide_up(steps, length), bytes = round_up(count * line, CACHE_LINE);
    return (struct segments){length, count, bytes, budget - min_size(bytes, budget / 4 * 3)};
}

/* A segment's window has the same width wherever it ends. */
static struct mine window_of(const struct mine *mine, struct segments segments, size_t index,
                             size_t place, size_t *left)
{
    const size_t top = index * segments.steps,
                 steps = min_size(segments.steps, mine_steps(mine) - top);
    const size_t width = min_size(2 * steps + 1, mine_width(mine));
    *left = min_size(place - min_size(place, steps), mine_width(mine) - width);
    return mine_part(mine, top, *left, steps, width);
}

/* For this level and those below. */
static size_t bytes_needed(const struct tracer *tracer, const struct mine *mine, size_t budget,
                           bool shared)
{
    const struct segments segments = segments_of(tracer, mine, budget, shared);
    if (segments.steps == 0)
        return segments.bytes;
    size_t left;
    const struct mine first = window_of(mine, segments, 0, 0, &left);
    const struct mine last = window_of(mine, segments, segments.count - 1, 0, &left);
    const size_t below = bytes_needed(tracer, &first, segments.budget_left, false);
    return segments.bytes +
           (mine_steps(&last) == segments.steps
                ? below
                : max_size(below, bytes_needed(tracer, &last, segments.budget_left, false)));
}

/* Fills `lines` with the line after each segment. The last is wanted only to find the best end. */
static lode_status sweep_segments(const struct tracer *tracer, struct gold_path *path,
                                  struct segments segments, int64_t *lines)
{
    lode_solver *solver = tracer->solver;
    const size_t steps = mine_steps(&path->mine), width = mine_width(&path->mine);
    const struct progress_span span = solver->span;
    const double share = span.length / (double)segments.count;
    for (size_t i = 0; i + 1 < segments.count || path->place == BEST_PLACE; i++) {
        const size_t top = i * segments.steps;
        struct gold_sweep sweep = {
            tracer->kernel,
            mine_part(&path->mine, top, 0, min_size(segments.steps, steps - top), width),
            i > 0 ? lines + (i - 1) * width : path->before, lines + i * width, 0};
        solver->span = (struct progress_span){span.start + share * (double)i, share};
        const lode_status status =
            i == 0 || solver_go_on(solver, 0, 1) ? gold_sweep(solver, &sweep) : LODE_CANCELLED;
        if (status != LODE_OK)
            return status;
        if (i + 1 == segments.count) {
            path->score = sweep.best;
            for (path->place = 0; sweep.after[path->place] != sweep.best;)
                path->place++;
        }
    }
    solver->span = (struct progress_span){span.start + span.length, 0};
    return LODE_OK;
}

static lode_status trace(const struct tracer *tracer, struct gold_path *path, struct room room,
                         bool shared)
{
    const struct segments segments = segments_of(tracer, &path->mine, room.budget, shared);
    if (segments.steps == 0) {
        tracer->kernel->trace(path, room.start);
        return LODE_OK;
    }
    int64_t *lines = (int64_t *)room.start;
    const struct room below = {room.start + segments.bytes, segments.budget_left};
    lode_status status = sweep_segments(tracer, path, segments, lines);
    for (size_t i = segments.count; i-- > 0 && status == LODE_OK;) {
        const int64_t *before = i > 0 ? lines + (i - 1) * mine_width(&path->mine) : path->before;
        size_t left;
        struct gold_path part = {window_of(&path->mine, segments, i, path->place, &left),
                                 .places = path->places + i * segments.steps};
        part.before = before ? before + left : NULL, part.place = path->place - left;
        status = solver_go_on(tracer->solver, 0, 1) ? trace(tracer, &part, below, false)
                                                    : LODE_CANCELLED;
        path->place = part.place + left;
        for (size_t step = 0; left > 0 && step < mine_steps(&part.mine); step++)
            part.places[step] += left;
    }
    return status;
}

/* Threads must make up for the windows, which a mine that is traced whole does without. */
static struct demand path_demand(const struct tracer *tracer, const struct mine *mine)
{
    const struct segments segments = segments_of(tracer, mine, CHECKPOINT_BYTES, false);
    struct demand demand = gold_demand(tracer->solver, mine);
    if (segments.steps == 0 && !tracer->solver->tiny_blocks)
        demand.threads = (int)min_size((size_t)demand.threads, 1);
    return demand;
}

/* One team serves all the sweeps. */
static lode_status lead(void *context, struct team *team)
{
    const struct tracer *tracer = context;
    const bool shared = team_size(team) > 1;
    const size_t bytes = bytes_needed(tracer, &tracer->path->mine, CHECKPOINT_BYTES, shared);
    const struct room room = {solver_scratch(tracer->solver, SCRATCH_PATH, bytes),
                              CHECKPOINT_BYTES};
    return room.start ? trace(tracer, tracer->path, room, shared) : LODE_ERROR_MEMORY;
}

lode_status gold_path(lode_solver *solver, const struct gold_kernel *kernel, struct gold_path *path)
{
    struct tracer tracer = {solver, kernel, path};
    return team_run(solver, path_demand(&tracer, &path->mine), lead, &tracer);
}

/* Scratch only grows, so the peak is that of the hungriest sweep, which may be a window's. */
struct need gold_path_need(const lode_solver *solver, const struct gold_kernel *kernel,
                           const struct mine *mine)
{
    const struct tracer tracer = {(lode_solver *)solver, kernel, NULL};
    const size_t alone = bytes_needed(&tracer, mine, CHECKPOINT_BYTES, false);
    const size_t shared =
        bytes_needed(&tracer, mine, CHECKPOINT_BYTES, path_demand(&tracer, mine).threads > 1);
    return (struct need){min_size(alone, shared),
                         max_size(alone, shared) + gold_sweep_need(solver, kernel, mine).most};
}
