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
#include "split.h"

#include "float_scores.h"
#include "internal.h"

#include <string.h>

enum { SIDES = 2, HALOS_PER_SIDE = 3 };

/* One rank's pass over one case. */
struct halo_sweep {
    const struct rank_call *local;
    const lode_grid *cells;
    lode_status status; /* of the first kernel call that failed */
};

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

bool slabs_prepare(struct rank_call *local, bool for_path, struct error *error)
{
    const struct slab *slab = &local->share.slab;
    size_t held = slab_held(slab), edges = slab->halo * SIDES * HALOS_PER_SIDE;
    size_t checkpoints = for_path && held ? divide_up(slab->steps, slab->halo) * held : 0;
    local->line = ranks_allocate(local->ranks, (held + edges + checkpoints) * sizeof(int64_t),
                                 "for the lines of scores", error);
    if (!local->line)
        return false;
    local->edges = local->line + held;
    local->checkpoints = checkpoints ? local->edges + edges : NULL;
    return true;
}

/* Takes the `scores` of some places, from `place` on, through some steps, from `step` on. */
static void advance(struct halo_sweep *sweep, int64_t *scores, size_t place, size_t places,
                    size_t step, size_t steps)
{
    if (steps == 0 || sweep->status != LODE_OK)
        return;
    const struct call *call = &sweep->local->call;
    lode_grid part = workload_goes_down(&call->workload)
                         ? grid_part(sweep->cells, step, place, steps, places)
                         : grid_part(sweep->cells, place, step, places, steps);
    sweep->status = gold_resume(call->solver, &part, scores);
}

static void start_exchange(const struct rank_call *local, const struct cut *cut, MPI_Request *send,
                           MPI_Request *receive)
{
    size_t halo = local->share.slab.halo;
    int64_t *own_half = cut->near + (cut->leading ? halo : 0);
    int64_t *borrowed_half = cut->near + (cut->leading ? 0 : halo);
    copy_scores(cut->sent, local->line + cut->place - (cut->leading ? 0 : halo), halo);
    copy_scores(own_half, cut->sent, halo);
    MPI_Comm comm = local->ranks->comm;
    MPI_Irecv(borrowed_half, (int)halo, MPI_INT64_T, cut->neighbour, TAG_EDGE, comm, receive);
    MPI_Isend(cut->sent, (int)halo, MPI_INT64_T, cut->neighbour, TAG_EDGE, comm, send);
}

/* Part 2. The strip has h + 2d places, of which the middle h are sound after d steps. */
static void mend_cut(struct halo_sweep *sweep, const struct cut *cut, size_t step, size_t early)
{
    size_t halo = sweep->local->share.slab.halo;
    size_t skipped = cut->leading ? 0 : halo - 2 * early;
    int64_t *strip = cut->near + skipped;
    size_t place = cut->place - halo + skipped;
    advance(sweep, strip, place, halo + 2 * early, step, early);
    copy_scores(sweep->local->line + place + early, strip + early, halo);
}

static void run_round(struct halo_sweep *sweep, const struct cut cuts[SIDES], size_t step)
{
    const struct rank_call *local = sweep->local;
    const struct slab *slab = &local->share.slab;
    size_t halo = slab->halo;
    size_t steps = min_size(halo, slab->steps - step);
    size_t early = min_size(slab->early, steps);
    int64_t *checkpoint =
        local->checkpoints ? local->checkpoints + step / halo * slab_held(slab) : NULL;
    if (checkpoint)
        copy_scores(checkpoint, local->line, slab_held(slab));

    MPI_Request sends[SIDES];
    MPI_Request receives[SIDES];
    double start = MPI_Wtime();
    for (int side = 0; side < SIDES; side++)
        start_exchange(local, &cuts[side], &sends[side], &receives[side]);
    local->ranks->communicating += MPI_Wtime() - start;

    advance(sweep, local->line + slab->before, slab->before, slab->owned, step, early);
    ranks_wait(local->ranks, receives, SIDES);
    for (const struct cut *cut = cuts; cut < cuts + SIDES; cut++) {
        if (cut->neighbour == MPI_PROC_NULL)
            continue;
        if (checkpoint)
            copy_scores(checkpoint + cut->place - halo, cut->near, 2 * halo);
        mend_cut(sweep, cut, step, early);
    }

    size_t first = slab->before ? early : 0;
    size_t end = slab_held(slab) - (slab->after ? early : 0);
    advance(sweep, local->line + first, first, end - first, step + early, steps - early);
    ranks_wait(local->ranks, sends, SIDES);
}

bool slabs_score(struct rank_call *local, size_t index, int64_t *score, struct error *error)
{
    const struct slab *slab = &local->share.slab;
    lode_goal goal = local->call.workload.goal;
    struct halo_sweep sweep = {local, slab->owned ? &local->input.grids[index] : NULL, LODE_OK};
    int rank = local->ranks->rank;
    const struct cut cuts[SIDES] = {
        {slab->before ? rank - 1 : MPI_PROC_NULL, true, slab->before, local->edges,
         local->edges + slab->halo},
        {slab->after ? rank + 1 : MPI_PROC_NULL, false, slab->before + slab->owned,
         local->edges + HALOS_PER_SIDE * slab->halo,
         local->edges + (HALOS_PER_SIDE + 1) * slab->halo},
    };
    memset(local->line, 0, slab_held(slab) * sizeof *local->line);
    /* After a failure a rank still sends its edges, so that no neighbour hangs. */
    for (size_t step = 0; slab->owned && step < slab->steps; step += slab->halo)
        run_round(&sweep, cuts, step);
    if (!rank_call_agree(local, sweep.status, error))
        return false;

    int64_t worst = goal == LODE_MAX ? INT64_MIN : INT64_MAX;
    *score = slab->owned ? line_best(local->line + slab->before, slab->owned, goal) : worst;
    ranks_reduce(local->ranks, score, 1, MPI_INT64_T, goal == LODE_MAX ? MPI_MAX : MPI_MIN);
    return *score != invalid_score(goal == LODE_MIN) ||
           rank_call_agree(local, LODE_ERROR_VALUE, error);
}
