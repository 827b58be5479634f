#include "share.h"

#include "cells.h"
#include "gold/gold.h"

struct distribution distribution_of(const struct problem *problem)
{
    static const struct distribution known[] = {
        [LODE_GOLD] = {SPLIT_SLABS, 16384, 16384, 1},
        [LODE_FISHING] = {SPLIT_FISH, 1 << 27, 1, 1},
        [LODE_STARRY] = {SPLIT_CASES, 100, 100, 256},
    };
    if ((size_t)problem->id < sizeof known / sizeof *known)
        return known[problem->id];
    return (struct distribution){SPLIT_CASES, problem->usual_rows, problem->usual_cols, 1};
}

enum {
    LEAST_CHOSEN_HALO = 16,
    /* Swept right, a multiple of this is whole bands of any cells, and twice as fast. */
    BAND_STEPS = LONGEST_BAND_BYTES,
    LEAST_BANDED_SLAB = 8 * BAND_STEPS, /* its two halos then add a quarter to its cells */
};

/*
 * A halo of h repeats about h / owned of a neighbour's work, and spreads each round's fixed cost,
 * which is that of some tens of steps, over h steps. Their sum is least near sqrt(32 x owned).
 */
static size_t choose_halo(size_t owned, bool down)
{
    size_t halo = !down && owned >= LEAST_BANDED_SLAB ? BAND_STEPS : LEAST_CHOSEN_HALO;
    while (halo < MAX_HALO && (2 * halo) * (2 * halo) <= 32 * owned)
        halo *= 2;
    return halo;
}

/* A quarter of a round, unless that would cut a band in two. */
static size_t early_steps(size_t halo, bool down)
{
    if (down || halo < BAND_STEPS)
        return halo / 4;
    return halo < 2 * BAND_STEPS ? 0 : round_up(halo / 4, BAND_STEPS);
}

/* Where the slab of `rank` starts; for a rank without one, the end of the line. */
static size_t slab_start(const struct slab *slab, int rank)
{
    return share_start(slab->width, slab->slabs, min_size((size_t)rank, slab->slabs));
}

int slab_owner(const struct slab *slab, size_t place)
{
    size_t narrow = slab->width / slab->slabs;
    size_t wide_slabs = slab->width % slab->slabs;
    bool in_wide_slab = place < wide_slabs * (narrow + 1);
    return (int)(in_wide_slab ? place / (narrow + 1) : (place - wide_slabs) / narrow);
}

static struct share plan_slab(const struct workload *whole, size_t halo, int rank, int ranks)
{
    bool down = workload_goes_down(whole);
    struct slab slab = {.width = down ? whole->cols : whole->rows,
                        .steps = down ? whole->rows : whole->cols};
    slab.halo = halo ? halo : choose_halo(slab.width / (size_t)ranks, down);
    slab.early = early_steps(slab.halo, down);
    /* A halo comes from the next rank alone, so a narrow line leaves some ranks without a slab. */
    slab.slabs = max_size(1, min_size((size_t)ranks, slab.width / slab.halo));
    slab.first = slab_start(&slab, rank);
    slab.owned = slab_start(&slab, rank + 1) - slab.first;
    slab.before = slab.owned && slab.first > 0 ? slab.halo : 0;
    slab.after = slab.first + slab.owned < slab.width ? slab.halo : 0;
    size_t start = slab.first - slab.before;
    return (struct share){.split = SPLIT_SLABS,
                          .cases = slab.owned ? whole->count : 0,
                          .top = down ? 0 : start,
                          .left = down ? start : 0,
                          .rows = down ? slab.steps : slab_held(&slab),
                          .cols = down ? slab_held(&slab) : slab.steps,
                          .slab = slab};
}

struct share share_plan(const struct workload *whole, size_t halo, int rank, int ranks)
{
    enum split finest = distribution_of(whole->problem).split;
    size_t parts = (size_t)ranks, part = (size_t)rank;
    /* Whole cases need no messages, so a case is cut only if some rank would otherwise idle. */
    if (finest == SPLIT_SLABS && whole->count < parts) {
        struct share share = plan_slab(whole, halo, rank, ranks);
        if (share.slab.slabs > whole->count)
            return share;
    }
    if (finest == SPLIT_FISH && parts > 1 && whole->rows > 1) {
        size_t first = share_start(whole->rows, parts, part);
        size_t fish = share_start(whole->rows, parts, part + 1) - first;
        return (struct share){
            .split = SPLIT_FISH, .cases = fish ? 1 : 0, .top = first, .rows = fish, .cols = 1};
    }
    size_t first = share_start(whole->count, parts, part);
    return (struct share){.split = SPLIT_CASES,
                          .first_case = first,
                          .cases = share_start(whole->count, parts, part + 1) - first,
                          .rows = whole->rows,
                          .cols = whole->cols};
}

bool share_grow(struct workload *workload, int ranks, struct error *error)
{
    size_t *sides[] = {
        [SPLIT_CASES] = &workload->count,
        [SPLIT_SLABS] = workload_goes_down(workload) ? &workload->cols : &workload->rows,
        [SPLIT_FISH] = &workload->rows,
    };
    enum split split = distribution_of(workload->problem).split;
    size_t most =
        split == SPLIT_FISH ? workload->problem->most_rows[workload->type] : LODE_MAX_GRID_SIDE;
    if (*sides[split] > most / (size_t)ranks)
        return FAIL(error, "the input would be larger than lode allows");
    *sides[split] *= (size_t)ranks;
    return true;
}
