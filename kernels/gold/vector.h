/* What the parts of Gold Mine's vector kernel share. */
#ifndef KERNELS_GOLD_VECTOR_H
#define KERNELS_GOLD_VECTOR_H

#include "gold.h"
#include "variant.h"

enum {
    /* Steps between checks of the lanes: 128 x 255 leaves half of 16 bits for the spread. */
    EPOCH_STEPS = 128,
    /* Swept right, an epoch takes this much of each row. */
    EPOCH_BYTES = EPOCH_STEPS,
    /* The longest line that bytes.c takes: half of the registers. */
    BYTE_LINE = VECTOR_BITS == 512 ? 16 * 64 : 8 * 32,
};

/* The shape of pipeline.c. */
enum {
    TURN_ROWS = 8,
    QUEUE_SLIDE = 256 << 10, /* bytes that the queues move before they are copied back */
    PIPELINE_BYTES = QUEUE_SLIDE + (256 << 10), /* all but its two columns */
};

/*
 * Advances a tile in lanes of one width, which go in `memory`, and sets *best if that finishes it.
 * Otherwise *tile becomes what remains, with its line at the start of its scratch.
 */
enum lanes_result { LANES_FINISHED, LANES_PAUSED, LANES_TOO_NARROW };
typedef enum lanes_result gold_lanes_fn(struct gold_tile *tile, void *memory, int64_t *best);

#define AT_WIDTH(name, bits) JOIN(FOR_ISA(name), bits)
gold_lanes_fn AT_WIDTH(gold_down, 8), AT_WIDTH(gold_down, 16), AT_WIDTH(gold_down, 32),
    AT_WIDTH(gold_down, 64), AT_WIDTH(gold_right, 16), AT_WIDTH(gold_right, 32),
    AT_WIDTH(gold_right, 64), AT_WIDTH(gold_pipeline, 16), AT_WIDTH(gold_pipeline, 32),
    AT_WIDTH(gold_pipeline, 64), gold_pipeline_avx2_short_16, gold_pipeline_avx2_short_32,
    gold_pipeline_avx2_short_64;

#endif
