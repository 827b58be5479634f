/*
 * A best Gold Mine path across ranks, traced back through a sweep's checkpoints.
 *
 * A path that ends a round of n steps at place p began it within n places of p. That cone lies in
 * what p's owner holds, because it borrows a halo of at least n. So the owner solves the cone again
 * from its checkpoint, and tells everyone where the path went. The cones add up to steps x halo
 * cells, whatever the width.
 */
#include "split.h"

#include "internal.h"

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "paths travel as MPI_UINT64_T");

/* Collective: the first place of the last step that has this score. */
static size_t place_of(const struct rank_call *local, int64_t score)
{
    const struct slab *slab = &local->share.slab;
    int64_t place = INT64_MAX;
    for (size_t i = slab->owned; i-- > 0;) {
        if (local->line[slab->before + i] == score)
            place = (int64_t)(slab->first + i);
    }
    ranks_reduce(local->ranks, &place, 1, MPI_INT64_T, MPI_MIN);
    return (size_t)place;
}

/* From path[last], fills in the rest of its round, and the last step of the round before. */
static lode_status trace_round(const struct rank_call *local, size_t index, size_t last,
                               size_t *path)
{
    const struct slab *slab = &local->share.slab;
    const size_t round = last / slab->halo, first = round * slab->halo, steps = last + 1 - first;
    const size_t held = slab_held(slab), origin = slab->first - slab->before,
                 end = path[last] - origin;
    const size_t left = end - min_size(end, steps), width = min_size(end + steps + 1, held) - left;
    const lode_grid *cells = &local->input.grids[index];
    const lode_grid cone = workload_goes_down(&local->call.workload)
                               ? grid_part(cells, first, left, steps, width)
                               : grid_part(cells, left, first, width, steps);
    size_t place = end - left;
    const lode_status status = gold_trace_back(
        local->call.solver, &cone, local->checkpoints + round * held + left, &place, path + first);
    for (size_t step = first; step <= last; step++)
        path[step] = status == LODE_OK ? path[step] + origin + left : 0;
    if (round > 0)
        path[first - 1] = status == LODE_OK ? origin + left + place : 0;
    return status;
}

bool slabs_path(const struct rank_call *local, size_t index, struct answer *answer,
                struct error *error)
{
    const struct slab *slab = &local->share.slab;
    struct ranks *ranks = local->ranks;
    size_t *path = ranks_allocate(ranks, slab->steps * sizeof *path, "for the path", error);
    answer->path = path;
    answer->steps = slab->steps;
    if (!path)
        return false;
    path[slab->steps - 1] = place_of(local, answer->scores[0]);
    /* After a failure a rank still answers, so that no other hangs. */
    lode_status status = LODE_OK;
    for (size_t round = divide_up(slab->steps, slab->halo); round-- > 0;) {
        size_t last = min_size((round + 1) * slab->halo, slab->steps) - 1;
        int owner = slab_owner(slab, path[last]);
        lode_status traced = owner == ranks->rank ? trace_round(local, index, last, path) : LODE_OK;
        status = status == LODE_OK ? traced : status;
        size_t first = round ? round * slab->halo - 1 : 0;
        MPI_Bcast(path + first, (int)(last - first), MPI_UINT64_T, owner, ranks->comm);
    }
    return rank_call_agree(local, status, error);
}
