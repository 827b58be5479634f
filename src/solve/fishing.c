/* Fishing: each thread summarises one chunk, and the summaries are joined in order. */
#include "drivers.h"
#include "team.h"

/* Fish between reports of progress. */
enum { STRETCH = 1 << 24, TINY_STRETCH = 1000 };

struct job {
    const struct fishing_kernel *kernel;
    const lode_fish *fish;
    size_t stretch;
    struct fishing_summary *summaries;
};

static size_t stretch_of(const lode_solver *solver)
{
    return solver->tiny_blocks ? TINY_STRETCH : STRETCH;
}

static void summarise_share(void *context, struct member *member)
{
    const struct job *job = context;
    const size_t first = team_share(member, job->fish->count, 0);
    const size_t count = team_share(member, job->fish->count, 1) - first;
    struct fishing_summary summary = fishing_summary_empty();
    for (size_t done = 0; done < count; done += job->stretch) {
        if (done > 0 && !team_go_on(member, done, count))
            return;
        const lode_fish part =
            fish_part(job->fish, first + done, min_size(job->stretch, count - done));
        job->kernel->extend(&summary, &part);
    }
    job->summaries[member->index] = summary;
}

size_t fishing_sweep_bytes(const lode_solver *solver, size_t count)
{
    const int threads = solver_threads(solver, LODE_FISHING, count, count);
    return threads > 1 ? (size_t)threads * sizeof(struct fishing_summary) : 0;
}

lode_status fishing_sweep(lode_solver *solver, const struct fishing_kernel *kernel,
                          const lode_fish *fish, struct fishing_summary *summary)
{
    *summary = fishing_summary_empty();
    struct job job = {kernel, fish, stretch_of(solver), summary};
    const int threads = solver_threads(solver, LODE_FISHING, fish->count, fish->count);
    if (threads == 1)
        return team_run(solver, 1, summarise_share, &job);

    job.summaries = solver_scratch(solver, SCRATCH_LINES, (size_t)threads * sizeof *summary);
    if (!job.summaries)
        return LODE_ERROR_MEMORY;
    for (int i = 0; i < threads; i++)
        job.summaries[i] = *summary;
    const lode_status status = team_run(solver, threads, summarise_share, &job);
    for (int i = 0; i < threads; i++)
        fishing_summary_append(summary, &job.summaries[i]);
    return status;
}

lode_status fishing_path(lode_solver *solver, const lode_fish *fish, int64_t *score, size_t *caught,
                         size_t *caught_count)
{
    struct fishing_trace trace = fishing_trace_start(caught);
    for (size_t done = 0; done < fish->count; done += stretch_of(solver)) {
        if (done > 0 && !solver_go_on(solver, done, fish->count))
            return LODE_CANCELLED;
        fishing_trace_extend(&trace, fish, done, min_size(done + stretch_of(solver), fish->count));
    }
    *score = trace.total;
    *caught_count = trace.count;
    return LODE_OK;
}
