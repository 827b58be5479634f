#include "share.h"

#include "cells.h"
#include "gold/gold.h"

#include <stdbool.h>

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

static struct slab plan_slab(const struct shape *shape, lode_sweep sweep, size_t halo, int rank,
                             int ranks)
{
    bool down = sweep == LODE_SWEEP_DOWN;
    struct slab slab = {.sweep = sweep,
                        .width = down ? shape->cols : shape->rows,
                        .steps = down ? shape->rows : shape->cols};
    slab.halo = halo ? halo : choose_halo(slab.width / (size_t)ranks, down);
    slab.early = early_steps(slab.halo, down);
    /* A halo comes from the next rank alone, so a narrow line leaves some ranks without a slab. */
    slab.slabs = max_size(1, min_size((size_t)ranks, slab.width / slab.halo));
    slab.first = slab_start(&slab, rank);
    slab.owned = slab_start(&slab, rank + 1) - slab.first;
    slab.before = slab.owned && slab.first > 0 ? slab.halo : 0;
    slab.after = slab.first + slab.owned < slab.width ? slab.halo : 0;
    return slab;
}

static struct share share_of_slab(const struct shape *shape, const struct slab *slab)
{
    bool down = slab->sweep == LODE_SWEEP_DOWN;
    size_t start = slab->first - slab->before;
    return (struct share){.split = SPLIT_SLABS,
                          .cases = slab->owned ? shape->count : 0,
                          .top = down ? 0 : start,
                          .left = down ? start : 0,
                          .rows = down ? shape->rows : slab_held(slab),
                          .cols = down ? slab_held(slab) : shape->cols,
                          .slab = *slab};
}

struct share share_plan(const struct shape *shape, lode_sweep sweep, size_t halo, int rank,
                        int ranks)
{
    size_t parts = (size_t)ranks;
    size_t part = (size_t)rank;
    /* Whole cases need no messages, so a case is cut only if some rank would otherwise idle. */
    if (shape->count < parts && shape->problem->has_sweeps) {
        struct slab slab = plan_slab(shape, sweep, halo, rank, ranks);
        if (slab.slabs > shape->count)
            return share_of_slab(shape, &slab);
    }
    if (shape->problem->has_colours && parts > 1 && shape->rows > 1) {
        size_t first = share_start(shape->rows, parts, part);
        size_t fish = share_start(shape->rows, parts, part + 1) - first;
        return (struct share){
            .split = SPLIT_FISH, .cases = fish ? 1 : 0, .top = first, .rows = fish, .cols = 1};
    }
    size_t first = share_start(shape->count, parts, part);
    return (struct share){.split = SPLIT_CASES,
                          .first_case = first,
                          .cases = share_start(shape->count, parts, part + 1) - first,
                          .rows = shape->rows,
                          .cols = shape->cols};
}
