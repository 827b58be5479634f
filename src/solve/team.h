/* A team of pinned OpenMP threads. A team of one is a plain call that touches no OpenMP. */
#ifndef SOLVE_TEAM_H
#define SOLVE_TEAM_H

#include "cells.h"
#include "solver.h"

struct team;

/* Member 0 is the calling thread. `size` is what OpenMP granted, which may be less than asked. */
struct member {
    struct team *team;
    size_t index;
    size_t size;
    size_t meetings;
};

typedef void team_work_fn(void *job, struct member *member);

/* Runs `work` on every member. The result is that of team_meet(), or of pinning. */
lode_status team_run(lode_solver *solver, int threads, team_work_fn *work, void *job);

/* The same, in a parallel region even for one thread, so that `work` may use OpenMP's pragmas. */
lode_status team_run_in_region(lode_solver *solver, int threads, team_work_fn *work, void *job);

/* A barrier. False, for all members alike, if any of them has brought a status other than OK. */
bool team_meet(struct member *member, lode_status status);

/* For a member with no meeting near: member 0 reports progress. False once that has cancelled. */
bool team_go_on(struct member *member, size_t done, size_t total);

/* A meeting at which member 0 reports progress. */
bool team_meet_with_progress(struct member *member, size_t done, size_t total);

/* A member's part of `count` items runs from team_share(..., 0) up to team_share(..., 1). */
static inline size_t team_share(const struct member *member, size_t count, size_t end)
{
    return member->size == 1 ? end * count : share_start(count, member->size, member->index + end);
}

#endif
