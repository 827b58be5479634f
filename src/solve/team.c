#include "team.h"

#include "affinity.h"

#include <omp.h>
#include <stdatomic.h>

struct team {
    lode_solver *solver;
    _Atomic lode_status status;
    /* A quick member may fail before a slow one has left the last meeting, so failures are dated.
     */
    _Atomic size_t failed_meeting;
};

static void fail(struct member *member, lode_status status)
{
    lode_status none = LODE_OK;
    if (atomic_compare_exchange_strong(&member->team->status, &none, status))
        member->team->failed_meeting = member->meetings;
}

bool team_meet(struct member *member, lode_status status)
{
    if (status != LODE_OK)
        fail(member, status);
    if (member->size > 1) {
#pragma omp barrier
    }
    return member->team->failed_meeting > member->meetings++;
}

bool team_go_on(struct member *member, size_t done, size_t total)
{
    if (member->index == 0 && member->team->status == LODE_OK &&
        !solver_go_on(member->team->solver, done, total))
        fail(member, LODE_CANCELLED);
    return member->team->status == LODE_OK;
}

bool team_meet_with_progress(struct member *member, size_t done, size_t total)
{
    team_go_on(member, done, total);
    return team_meet(member, LODE_OK);
}

static void work_pinned(struct member *member, team_work_fn *work, void *job)
{
    const lode_solver *solver = member->team->solver;
    if (solver->cpu_count == 0 || member->size == 1) {
        work(job, member);
        return;
    }
    struct saved_affinity saved;
    const bool pinned = affinity_pin(solver->cpus[member->index % solver->cpu_count], &saved);
    if (team_meet(member, pinned ? LODE_OK : LODE_ERROR_AFFINITY))
        work(job, member);
    affinity_restore(&saved);
}

lode_status team_run_in_region(lode_solver *solver, int threads, team_work_fn *work, void *job)
{
    struct team team = {solver, LODE_OK, SIZE_MAX};
#pragma omp parallel num_threads(threads)
    {
        struct member member = {&team, (size_t)omp_get_thread_num(), (size_t)omp_get_num_threads(),
                                0};
        if (member.index == 0 && (int)member.size > solver->threads_used)
            solver->threads_used = (int)member.size;
        work_pinned(&member, work, job);
    }
    return team.status;
}

lode_status team_run(lode_solver *solver, int threads, team_work_fn *work, void *job)
{
    if (threads > 1)
        return team_run_in_region(solver, threads, work, job);
    struct team team = {solver, LODE_OK, SIZE_MAX};
    work(job, &(struct member){&team, 0, 1, 0});
    return team.status;
}
