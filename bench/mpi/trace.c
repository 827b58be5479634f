/*
 * A best Gold Mine path across ranks, traced back through a sweep's checkpoints.
 *
 * A path that ends a round of n steps at place p began it within n places of p. That cone lies in
 * what p's owner holds, because it borrows a halo of at least n. So the owner solves the cone again
 * from its checkpoint, and tells everyone where the path went. The cones add up to steps x halo
 * cells, whatever the width.
 */
#include "split.h"

#include "gold/gold.h"

#include <stdlib.h>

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
static void trace_round(const struct rank_call *local, size_t index, size_t last, size_t *path,
                        int64_t *table)
{
    const struct slab *slab = &local->share.slab;
    const struct workload *whole = &local->call.workload;
    size_t round = last / slab->halo, first = round * slab->halo, held = slab_held(slab);
    size_t origin = slab->first - slab->before, place = path[last] - origin;
    struct mine mine = {local->input.grids[index], workload_goes_down(whole),
                        whole->goal == LODE_MIN};
    mine = mine_part(&mine, first, 0, last + 1 - first, held);
    gold_trace_deep(&mine, local->checkpoints + round * held, &place, path + first, table);
    for (size_t step = first; step <= last; step++)
        path[step] += origin;
    if (round > 0)
        path[first - 1] = origin + place;
}

bool slabs_path(const struct rank_call *local, size_t index, struct answer *answer,
                struct error *error)
{
    const struct slab *slab = &local->share.slab;
    struct ranks *ranks = local->ranks;
    size_t *path = ranks_allocate(ranks, slab->steps * sizeof *path, "for the path", error);
    answer->path = path;
    answer->steps = slab->steps;
    size_t bytes = 2 * (slab_held(slab) + 2) * sizeof(int64_t) + slab->halo * slab->halo;
    int64_t *table = path ? ranks_allocate(ranks, bytes, "to trace the path", error) : NULL;
    if (!table)
        return false;
    path[slab->steps - 1] = place_of(local, answer->scores[0]);
    for (size_t round = divide_up(slab->steps, slab->halo); round-- > 0;) {
        size_t last = min_size((round + 1) * slab->halo, slab->steps) - 1;
        int owner = slab_owner(slab, path[last]);
        if (owner == ranks->rank)
            trace_round(local, index, last, path, table);
        size_t first = round ? round * slab->halo - 1 : 0;
        MPI_Bcast(path + first, (int)(last - first), MPI_UINT64_T, owner, ranks->comm);
    }
    free(table);
    return true;
}
