/* Fishing: threads summarise chunks, and the summaries are joined in order. */
#include "drivers.h"

enum {
    STRETCH = 1 << 24, /* fish between reports of progress */
    TINY_STRETCH = 1000,
    /* Many chunks, so that a fast thread can take a slow one's, but long ones, which run best. */
    CHUNKS_A_THREAD = 32,
    LEAST_CHUNK = 1 << 19,
    LEAST_PART = 2048, /* for a thread that was asked for, so that many short cases stay quick */
};

struct chunking {
    lode_solver *solver;
    struct team *team;
    const struct fishing_kernel *kernel;
    const lode_fish *fish;
    size_t chunks;
    struct fishing_summary *summaries;
    struct fishing_summary *whole;
};

static size_t stretch_of(const lode_solver *solver)
{
    return solver->tiny_blocks ? TINY_STRETCH : STRETCH;
}

static size_t chunks_for(size_t count, size_t threads)
{
    const size_t each = min_size(max_size(count / threads / LEAST_CHUNK, 1), CHUNKS_A_THREAD);
    return threads == 1 ? 1 : threads * each;
}

static struct demand demand_of(const lode_solver *solver, lode_type type, size_t count)
{
    return demand_for(solver, LODE_FISHING, type, count,
                      solver->tiny_blocks ? count : count / LEAST_PART);
}

static void summarise_chunk(void *context, size_t chunk, size_t next_chunk, size_t member)
{
    const struct chunking *chunking = context;
    const size_t count = chunking->fish->count, stretch = stretch_of(chunking->solver);
    const size_t end =
        chunking->chunks == 1 ? count : share_start(count, chunking->chunks, next_chunk);
    struct fishing_summary summary = fishing_summary_empty();
    for (size_t at = chunk ? share_start(count, chunking->chunks, chunk) : 0; at < end;
         at += stretch) {
        const lode_fish part = fish_part(chunking->fish, at, min_size(stretch, end - at));
        chunking->kernel->extend(&summary, &part);
        if (count > stretch && !team_go_on(chunking->team, member, part.count, count))
            break;
    }
    chunking->summaries[chunk] = summary;
}

static lode_status lead(void *context, struct team *team)
{
    struct chunking *chunking = context;
    chunking->team = team;
    chunking->chunks = chunks_for(chunking->fish->count, team_size(team));
    chunking->summaries = chunking->chunks == 1
                              ? chunking->whole
                              : solver_scratch(chunking->solver, SCRATCH_LINES,
                                               chunking->chunks * sizeof *chunking->summaries);
    if (!chunking->summaries)
        return LODE_ERROR_MEMORY;
    team_share(team, chunking->chunks, 1, summarise_chunk, chunking);
    if (team_cancelled(team))
        return LODE_CANCELLED;
    for (size_t i = 0; chunking->chunks > 1 && i < chunking->chunks; i++)
        fishing_summary_append(chunking->whole, &chunking->summaries[i]);
    return LODE_OK;
}

struct need fishing_sweep_need(const lode_solver *solver, lode_type type, size_t count)
{
    const int threads = demand_of(solver, type, count).threads;
    const size_t chunks = threads > 1 ? (size_t)threads * CHUNKS_A_THREAD : 0;
    return (struct need){0, chunks * sizeof(struct fishing_summary) + team_bytes(threads)};
}

lode_status fishing_sweep(lode_solver *solver, const struct fishing_kernel *kernel,
                          const lode_fish *fish, struct fishing_summary *summary)
{
    *summary = fishing_summary_empty();
    if (fish->count == 0) /* its pointers may be NULL */
        return LODE_OK;
    if (!solver_may_use_threads(solver, fish->count) && fish->count <= stretch_of(solver)) {
        kernel->extend(summary, fish);
        return LODE_OK;
    }
    return team_run(
        solver, demand_of(solver, fish->type, fish->count), lead,
        &(struct chunking){.solver = solver, .kernel = kernel, .fish = fish, .whole = summary});
}

lode_status fishing_path(lode_solver *solver, fishing_trace_fn *extend, const lode_fish *fish,
                         struct fishing_trace *trace)
{
    for (size_t done = 0; done < fish->count; done += stretch_of(solver)) {
        if (done > 0 && !solver_go_on(solver, done, fish->count))
            return LODE_CANCELLED;
        extend(trace, fish, done, min_size(done + stretch_of(solver), fish->count));
    }
    return LODE_OK;
}
