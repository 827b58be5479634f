/* What the parts of Gold Mine's vector kernel share. */
#ifndef KERNELS_GOLD_VECTOR_H
#define KERNELS_GOLD_VECTOR_H

#include "gold.h"
#include "variant.h"

enum {
    /* Steps between checks of the lanes: 128 x 255 leaves half of 16 bits for the spread. */
    EPOCH_STEPS = 128,
    /* Swept right, this much of each row is turned into lines at a time. */
    SLAB_BYTES = 128,
};

/* A tile's scratch: a line of 64-bit scores, the same line in lanes, and the slab. */
struct workspace {
    int64_t *scores;
    void *lanes;
    char *slab;
    size_t slab_pitch;
};

/*
 * Advances a tile in lanes of one width. If its scores come to spread too far for them, the result
 * is false and *tile is what remains to be done.
 */
typedef bool gold_lanes_fn(struct gold_tile *tile, const struct workspace *space, int64_t *best);
gold_lanes_fn JOIN(FOR_ISA(gold_lanes), 16), JOIN(FOR_ISA(gold_lanes), 32),
    JOIN(FOR_ISA(gold_lanes), 64);

/* Writes column i of a grid to slab + i * pitch. */
void FOR_ISA(gold_transpose)(const lode_grid *grid, char *slab, size_t pitch);

#endif
