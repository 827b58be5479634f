/* Which part of an input each rank holds. This is arithmetic alone: every rank can plan for all. */
#ifndef MPI_SHARE_H
#define MPI_SHARE_H

#include "workload.h"

/* A halo of h scores costs h x h bytes when a path is traced. */
enum { MAX_HALO = 8192 };

/*
 * A rank's part of Gold Mine's line of scores, which is a column of the grid when swept right and a
 * row when swept down. The rank holds the cells of `before + owned + after` places, for all steps.
 */
struct slab {
    size_t width; /* of the whole line */
    size_t steps;
    size_t halo;   /* steps between exchanges; no slab is narrower */
    size_t early;  /* those of them taken while the scores travel: at most half */
    size_t slabs;  /* the ranks from this number on own nothing */
    size_t first;  /* the first place owned */
    size_t owned;  /* places */
    size_t before; /* places borrowed from the previous rank: `halo`, or 0 at the grid's edge */
    size_t after;  /* and from the next */
};

enum split {
    SPLIT_CASES, /* each rank takes some cases whole */
    SPLIT_SLABS, /* each rank takes a slab of every grid */
    SPLIT_FISH,  /* each rank takes a chunk of the fish */
};

/* The rows x cols part at (top, left) of some cases. A rank with nothing to hold has 0 cases. */
struct share {
    enum split split;
    size_t first_case;
    size_t cases;
    size_t top;
    size_t left;
    size_t rows;
    size_t cols;
    struct slab slab; /* for SPLIT_SLABS */
};

/* All that lode-mpi knows of a problem beyond `struct problem`. */
struct distribution {
    enum split split;         /* the finest that it allows */
    size_t rows, cols, count; /* of a benchmark that names no size */
};

struct distribution distribution_of(const struct problem *problem);

/* A `halo` of 0 chooses one. */
struct share share_plan(const struct workload *whole, size_t halo, int rank, int ranks);

/* Makes a workload `ranks` times as large where it is split, so that each rank's share stays. */
bool share_grow(struct workload *workload, int ranks, struct error *error);

static inline size_t slab_held(const struct slab *slab)
{
    return slab->before + slab->owned + slab->after;
}

/* The rank that owns a place of the line. */
int slab_owner(const struct slab *slab, size_t place);

#endif
