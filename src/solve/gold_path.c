/*
 * A Gold Mine path without the table.
 *
 * The sweep saves its line at up to MOST_CHECKPOINTS places. Then the segments between them are
 * traced from last to first. A path whose end is known lies within n places of it n steps earlier,
 * so each segment is only a narrow window. A short one gets a small table; a long one is cut again.
 */
#include "drivers.h"

#include <string.h>

enum { LEAF_STEPS = 128, MOST_CHECKPOINTS = 128, CHECKPOINT_BYTES = 32 << 20, TINY_COUNT = 3 };
enum { BANDS_TO_ALIGN = 8 };

struct tracer {
    lode_solver *solver;
    const struct gold_kernel *kernel;
    const struct mine *mine;
    int64_t *score;
    size_t *path;
};

static size_t leaf_steps(const lode_solver *solver)
{
    return solver->tiny_blocks ? TINY_COUNT : LEAF_STEPS;
}

/* The steps from one checkpoint to the next: whole bands of the kernel, where there are several. */
static size_t segment_steps(const lode_solver *solver, const struct gold_kernel *kernel,
                            const struct mine *mine)
{
    const size_t steps = mine_steps(mine), width = mine_width(mine);
    const size_t affordable = max_size(CHECKPOINT_BYTES / (width * sizeof(int64_t)), 2);
    const size_t most = solver->tiny_blocks ? TINY_COUNT : min_size(affordable, MOST_CHECKPOINTS);
    struct mine anywhere = *mine; /* the memory needed must not depend on the cells' address */
    anywhere.grid.cells = NULL;
    const size_t band = solver->tiny_blocks || mine->down ? 1 : kernel->blocking(&anywhere).steps;
    const size_t unit = steps >= BANDS_TO_ALIGN * band ? band : 1;
    return min_size(round_up(divide_up(steps, most), max_size(unit, leaf_steps(solver))), steps);
}

/* The scores that tracing needs, at this level and those below. */
static size_t scores_needed(const lode_solver *solver, const struct gold_kernel *kernel,
                            const struct mine *mine)
{
    const size_t width = mine_width(mine), segment = segment_steps(solver, kernel, mine);
    const size_t window = min_size(width, 2 * segment + 1);
    const size_t checkpoints = divide_up(mine_steps(mine), segment) * width;
    if (segment <= leaf_steps(solver))
        return checkpoints + (segment + 1) * (window + 2);
    /* A narrower window may afford more checkpoints, but never more scores than this. */
    const size_t most = min_size(MOST_CHECKPOINTS * window,
                                 max_size(CHECKPOINT_BYTES / sizeof(int64_t), 2 * window));
    struct mine part = *mine;
    *(mine->down ? &part.grid.rows : &part.grid.cols) = segment;
    *(mine->down ? &part.grid.cols : &part.grid.rows) = window;
    return checkpoints + most + scores_needed(solver, kernel, &part);
}

/* Scratch only grows, so the peak is that of the hungriest sweep, which may be a window's. */
struct need gold_path_need(const lode_solver *solver, const struct gold_kernel *kernel,
                           const struct mine *mine)
{
    const size_t traced = scores_needed(solver, kernel, mine) * sizeof(int64_t);
    return (struct need){traced, traced + gold_sweep_need(solver, kernel, mine).most};
}

/*
 * Fills `path` for a mine whose path ends at *place, and moves *place to where it stands in
 * `before`. If `score` is not NULL the end is not known yet, and the best one is taken.
 */
static lode_status trace(const struct tracer *tracer, const struct mine *mine,
                         const int64_t *before, size_t *place, size_t *path, int64_t *memory,
                         int64_t *score)
{
    lode_solver *solver = tracer->solver;
    const size_t steps = mine_steps(mine), width = mine_width(mine);
    const size_t segment = segment_steps(solver, tracer->kernel, mine),
                 count = divide_up(steps, segment);
    const struct progress_span span = solver->span;
    int64_t *below = memory + count * width;

    for (size_t i = 0; i < (score ? count : count - 1); i++) {
        const size_t depth = min_size(segment, steps - i * segment);
        struct gold_sweep sweep = {tracer->kernel, mine_part(mine, i * segment, 0, depth, width),
                                   i > 0 ? memory + (i - 1) * width : before, memory + i * width,
                                   0};
        solver->span = (struct progress_span){span.start + span.length * (double)i / (double)count,
                                              span.length / (double)count};
        const lode_status status =
            i == 0 || solver_go_on(solver, 0, 1) ? gold_sweep(solver, &sweep) : LODE_CANCELLED;
        if (status != LODE_OK)
            return status;
        if (score && i == count - 1) {
            *score = sweep.best;
            for (*place = 0; sweep.after[*place] != sweep.best;)
                ++*place;
        }
    }

    solver->span = (struct progress_span){span.start + span.length, 0};
    for (size_t i = count; i-- > 0;) {
        const size_t depth = min_size(segment, steps - i * segment);
        const size_t left = *place - min_size(*place, depth);
        const struct mine window =
            mine_part(mine, i * segment, left, depth, min_size(*place + depth + 1, width) - left);
        const int64_t *start = i > 0 ? memory + (i - 1) * width : before;
        start = start ? start + left : NULL;
        size_t *part = path + i * segment;
        *place -= left;
        if (depth <= leaf_steps(solver)) {
            gold_trace(&window, start, place, part, below);
        } else {
            const lode_status status = trace(tracer, &window, start, place, part, below, NULL);
            if (status != LODE_OK)
                return status;
        }
        *place += left;
        for (size_t step = 0; step < depth; step++)
            part[step] += left;
    }
    return LODE_OK;
}

/* One team serves all the sweeps. */
static lode_status lead(void *context, struct team *team)
{
    (void)team;
    const struct tracer *tracer = context;
    const size_t scores = scores_needed(tracer->solver, tracer->kernel, tracer->mine);
    int64_t *memory = solver_scratch(tracer->solver, SCRATCH_PATH, scores * sizeof *memory);
    if (!memory)
        return LODE_ERROR_MEMORY;
    size_t place = 0;
    return trace(tracer, tracer->mine, NULL, &place, tracer->path, memory, tracer->score);
}

lode_status gold_path(lode_solver *solver, const struct gold_kernel *kernel,
                      const struct mine *mine, int64_t *score, size_t *path)
{
    return team_run(solver, gold_demand(solver, mine), lead,
                    &(struct tracer){solver, kernel, mine, score, path});
}
