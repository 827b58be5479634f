/*
 * A team of OpenMP threads. The calling thread leads: it runs the driver, allocates and reports
 * progress, and shares out rounds of work. A round ends when its work is done, whoever did it, so
 * nobody waits for a member that is asleep or has not begun. A team of one touches no OpenMP.
 */
#ifndef SOLVE_TEAM_H
#define SOLVE_TEAM_H

#include "cells.h"
#include "threads.h"

struct team;

typedef lode_status team_lead_fn(void *context, struct team *team);

/*
 * Runs `lead` on the calling thread, with a team of at most `demand.threads`. Within another call
 * it has that call's team, or none if it asks for one thread, and so starts no threads.
 */
lode_status team_run(lode_solver *solver, struct demand demand, team_lead_fn *lead, void *context);

size_t team_size(const struct team *team);

/* The scratch memory that a team takes for itself. */
size_t team_bytes(int threads);

/* Does the units from `first` up to `end`. The leader is member 0. */
typedef void team_task_fn(void *context, size_t first, size_t end, size_t member);

/*
 * One round, of fewer than 2^32 units. Each member has a range in proportion to its recent speed,
 * and takes at most `grain` units at a time, first from its own range and then from the others'.
 */
void team_share(struct team *team, size_t units, size_t grain, team_task_fn *task, void *context);

/*
 * For a long round: adds `done` to its progress towards `total`, which the leader then reports.
 * False once that has cancelled the solve, when the round drops the rest of its units.
 */
bool team_go_on(struct team *team, size_t member, size_t done, size_t total);

bool team_cancelled(const struct team *team);

/* Runs `region` on every thread of a parallel region, so that it may use OpenMP's own pragmas. */
typedef void team_region_fn(void *context, size_t member);
lode_status team_run_region(lode_solver *solver, int threads, team_region_fn *region,
                            void *context);

#endif
