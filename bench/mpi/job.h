/* One rank's side of solving an input: its solver, its share, and the cells of that share. */
#ifndef MPI_JOB_H
#define MPI_JOB_H

#include "crew.h"
#include "fishing/summary.h"
#include "halo.h"
#include "input.h"
#include "share.h"

struct job {
    struct crew *crew;
    lode_solver *solver; /* the caller's, set to the same sweep and goal */
    lode_goal goal;
    struct share share;
    struct input input;             /* the share's cells: the caller reads or generates them */
    struct sweep sweep;             /* for SPLIT_SLABS */
    struct fishing_summary summary; /* for SPLIT_FISH: of this rank's chunk */
};

/*
 * Collective: the threads that a rank should ask for, given the user's choice or 0. It is 0, the
 * solver's own choice, unless the launcher gave several ranks the same CPUs.
 */
int job_threads(const struct crew *crew, int chosen);

/*
 * Collective: whether each node has the memory for the cells of its ranks. Asking first matters,
 * because Linux grants the memory regardless and kills a rank that then touches it.
 */
bool job_fits(const struct job *job, size_t bytes_per_item, struct error *error);

/* Collective: makes room for the lines of a sweep, and for checkpoints if a path is wanted. */
bool job_prepare(struct job *job, bool for_path, struct error *error);

/* Frees the input and the lines. */
void job_free(struct job *job);

/* Sets the message for a failed solve, if it failed. */
bool job_status_ok(lode_status status, struct error *error);

/* The fish of this rank under SPLIT_FISH, which may be none. */
lode_fish job_fish(const struct job *job);

/* Collective, under SPLIT_SLABS or SPLIT_FISH: every rank gets the score of one case. */
bool job_score_together(struct job *job, size_t index, int64_t *score, struct error *error);

#endif
