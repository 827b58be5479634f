/*
 * Deep halos, exchanged behind the work.
 *
 * A score depends on its three neighbours one step back, so n steps without news from the next rank
 * spoil the n scores nearest the cut. A rank therefore borrows h places past each cut, refreshes
 * their scores once every h steps, and lets the damage eat exactly what it borrowed. A round, at
 * the cut before a slab, with d early steps, most often h / 4:
 *
 *            borrowed: h    |   owned
 *          +----------------+-------+--------------   1  the owned places, while the edges travel
 *       d  |       2        |  1, 2 |       1         2  a strip, once they are here, which mends
 *          +---+------------+-------+--------------      the d scores that part 1 spoiled
 *              |            |
 *   h - d      |            |   3                     3  all that is still sound, in one call
 *              +------------+----------------------
 *
 * Part 1 hides the message, and lets a neighbour run d steps late. Keeping d small keeps the strip
 * cheap, as a narrow strip is the shape that kernels like least.
 */
#include "halo.h"

#include "cells.h"
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum { SIDES = 2, HALOS_PER_SIDE = 3 };

/* One of the two cuts of a slab, with the scores on both sides of it as the round found them. */
struct cut {
    int neighbour; /* MPI_PROC_NULL at the grid's edge */
    bool leading;  /* whether the borrowed places come before the owned ones */
    size_t place;  /* the first place past the cut */
    int64_t *sent; /* h owned scores, which stay untouched until the send is over */
    int64_t *near; /* 2h scores, with the cut in the middle */
};

static void copy_scores(int64_t *to, const int64_t *from, size_t count)
{
    memcpy(to, from, count * sizeof *to);
}

bool sweep_open(struct sweep *sweep, struct crew *crew, lode_solver *solver,
                const struct slab *slab, bool keep_checkpoints)
{
    *sweep = (struct sweep){.crew = crew, .solver = solver, .slab = slab};
    if (!slab->owned)
        return true;
    sweep->line = calloc(slab_held(slab), sizeof(int64_t));
    sweep->edges = calloc(slab->halo * SIDES * HALOS_PER_SIDE, sizeof(int64_t));
    if (keep_checkpoints)
        sweep->checkpoints =
            calloc(divide_up(slab->steps, slab->halo) * slab_held(slab), sizeof(int64_t));
    return sweep->line && sweep->edges && (sweep->checkpoints || !keep_checkpoints);
}

void sweep_close(struct sweep *sweep)
{
    free(sweep->line);
    free(sweep->edges);
    free(sweep->checkpoints);
    *sweep = (struct sweep){0};
}

/* Takes the `scores` of some places, from `place` on, through some steps, from `step` on. */
static void advance(struct sweep *sweep, int64_t *scores, size_t place, size_t places, size_t step,
                    size_t steps)
{
    if (steps == 0 || sweep->status != LODE_OK)
        return;
    lode_grid part = sweep->slab->sweep == LODE_SWEEP_DOWN
                         ? grid_part(&sweep->cells, step, place, steps, places)
                         : grid_part(&sweep->cells, place, step, places, steps);
    sweep->status = gold_resume(sweep->solver, &part, scores);
}

static void start_exchange(struct sweep *sweep, const struct cut *cut, MPI_Request *send,
                           MPI_Request *receive)
{
    size_t halo = sweep->slab->halo;
    int64_t *own_half = cut->near + (cut->leading ? halo : 0);
    int64_t *borrowed_half = cut->near + (cut->leading ? 0 : halo);
    copy_scores(cut->sent, sweep->line + cut->place - (cut->leading ? 0 : halo), halo);
    copy_scores(own_half, cut->sent, halo);
    MPI_Comm comm = sweep->crew->comm;
    MPI_Irecv(borrowed_half, (int)halo, MPI_INT64_T, cut->neighbour, TAG_EDGE, comm, receive);
    MPI_Isend(cut->sent, (int)halo, MPI_INT64_T, cut->neighbour, TAG_EDGE, comm, send);
}

/* Part 2. The strip has h + 2d places, of which the middle h are sound after d steps. */
static void mend_cut(struct sweep *sweep, const struct cut *cut, size_t step, size_t early)
{
    size_t halo = sweep->slab->halo;
    size_t skipped = cut->leading ? 0 : halo - 2 * early;
    int64_t *strip = cut->near + skipped;
    size_t place = cut->place - halo + skipped;
    advance(sweep, strip, place, halo + 2 * early, step, early);
    copy_scores(sweep->line + place + early, strip + early, halo);
}

static void run_round(struct sweep *sweep, const struct cut cuts[SIDES], size_t step)
{
    const struct slab *slab = sweep->slab;
    size_t halo = slab->halo;
    size_t steps = min_size(halo, slab->steps - step);
    size_t early = min_size(slab->early, steps);
    int64_t *checkpoint =
        sweep->checkpoints ? sweep->checkpoints + step / halo * slab_held(slab) : NULL;
    if (checkpoint)
        copy_scores(checkpoint, sweep->line, slab_held(slab));

    MPI_Request sends[SIDES];
    MPI_Request receives[SIDES];
    double start = MPI_Wtime();
    for (int side = 0; side < SIDES; side++)
        start_exchange(sweep, &cuts[side], &sends[side], &receives[side]);
    sweep->crew->communicating += MPI_Wtime() - start;

    advance(sweep, sweep->line + slab->before, slab->before, slab->owned, step, early);
    crew_wait(sweep->crew, receives, SIDES);
    for (const struct cut *cut = cuts; cut < cuts + SIDES; cut++) {
        if (cut->neighbour == MPI_PROC_NULL)
            continue;
        if (checkpoint)
            copy_scores(checkpoint + cut->place - halo, cut->near, 2 * halo);
        mend_cut(sweep, cut, step, early);
    }

    size_t first = slab->before ? early : 0;
    size_t end = slab_held(slab) - (slab->after ? early : 0);
    advance(sweep, sweep->line + first, first, end - first, step + early, steps - early);
    crew_wait(sweep->crew, sends, SIDES);
}

lode_status sweep_run(struct sweep *sweep)
{
    const struct slab *slab = sweep->slab;
    sweep->status = LODE_OK;
    if (!slab->owned)
        return LODE_OK;
    int rank = sweep->crew->rank;
    int64_t *leading = sweep->edges;
    int64_t *trailing = sweep->edges + HALOS_PER_SIDE * slab->halo;
    const struct cut cuts[SIDES] = {
        {slab->before ? rank - 1 : MPI_PROC_NULL, true, slab->before, leading,
         leading + slab->halo},
        {slab->after ? rank + 1 : MPI_PROC_NULL, false, slab->before + slab->owned, trailing,
         trailing + slab->halo},
    };
    memset(sweep->line, 0, slab_held(slab) * sizeof *sweep->line);
    for (size_t step = 0; step < slab->steps; step += slab->halo)
        run_round(sweep, cuts, step);
    return sweep->status;
}

int64_t sweep_best(const struct sweep *sweep, lode_goal goal)
{
    const struct slab *slab = sweep->slab;
    int64_t best = goal == LODE_MAX ? INT64_MIN : INT64_MAX;
    for (size_t i = slab->before; i < slab->before + slab->owned; i++)
        best = goal == LODE_MAX ? max_i64(best, sweep->line[i]) : min_i64(best, sweep->line[i]);
    double start = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_INT64_T, goal == LODE_MAX ? MPI_MAX : MPI_MIN,
                  sweep->crew->comm);
    sweep->crew->communicating += MPI_Wtime() - start;
    return best;
}
