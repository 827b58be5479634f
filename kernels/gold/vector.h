/* What the parts of Gold Mine's vector kernel share. */
#ifndef KERNELS_GOLD_VECTOR_H
#define KERNELS_GOLD_VECTOR_H

#include "gold.h"
#include "variant.h"

enum {
    /* Steps between checks of the lanes: 128 x 255 leaves half of 16 bits for the spread. */
    EPOCH_STEPS = 128,
    /* The longest line that bytes.c takes: half of the registers. */
    BYTE_LINE = VECTOR_BITS == 512 ? 16 * 64 : 8 * 32,
    /* What slab.c transposes of each row at a time. */
    SLAB_BYTES = 2 * CACHE_LINE,
    /* The cells that games.c loads at a time when it sweeps down, to stay in the first cache. */
    LOADED_CELLS = 256,
    /* The most bits of a cell that goes in a lane of its own width: see gains.h. */
    CHECKED_GAIN_BITS = 24,
    /* The steps from one checkpoint to the next. */
    CONE_STEPS = 16,
};

/*
 * The longest line of games that are solved side by side. A line that began as zeros spreads over
 * at most the largest gain for each of its places, since every place can be reached from the best
 * one of that many steps before. With an epoch's rise that is 256 x 255, which 16 bits hold.
 */
enum { WIDEST_GAME = 128 };

/* The shape of pipeline.c. */
enum {
    ITERATION_ROWS = 8,
    QUEUE_SLIDE = 256 << 10, /* bytes that the queues move before they are copied back */
    PIPELINE_BYTES = QUEUE_SLIDE + (256 << 10), /* all but its two columns */
};

/* Whether a short tile's odd steps take less time as a band of their own than in a slab. */
static inline bool pads_first_band(size_t steps, size_t band_steps)
{
    return steps < 4 * band_steps && steps % band_steps > band_steps / 2;
}

/*
 * The lines before every CONE_STEPS-th step, in the lanes and the order that a sweep had them.
 * Place p is lane number p % period * pitch + p / period. The sweep sets all but `lines`.
 */
struct gold_checkpoints {
    char *lines;
    size_t period;
    size_t pitch;
    bool every_step; /* they are a whole table instead, with a period of 2 */
    size_t end;      /* the first place with the best score of the last line */
};

enum { MOST_TABLE_STEPS = 8192, LONGEST_TABLE_LINE = 1024 };

/* Swept down, storing every line costs less than the cones if it is short, or they have few lanes.
 */
static inline bool keeps_table(size_t steps, size_t line_bytes, size_t lane_count)
{
    const size_t cone_vectors = 2 * CONE_STEPS / lane_count;
    return steps <= MOST_TABLE_STEPS &&
           line_bytes <= min_size(max_size(384, 224 * cone_vectors), LONGEST_TABLE_LINE);
}

static inline void *checkpoint_before(const struct gold_checkpoints *checkpoints, size_t step,
                                      size_t lane_bytes)
{
    return checkpoints->lines +
           step / CONE_STEPS * checkpoints->period * checkpoints->pitch * lane_bytes;
}

/*
 * Advances a tile in lanes of one width, which go in `memory`, and sets *best if that finishes it.
 * Otherwise *tile becomes what remains, with its line at the start of its scratch. A tile of floats
 * stays as it is.
 */
enum lanes_result { LANES_FINISHED, LANES_PAUSED, LANES_TOO_NARROW };
typedef enum lanes_result gold_lanes_fn(struct gold_tile *tile, void *memory, int64_t *best);

/* Traces a path whose end is known through the checkpoints of a finished sweep. */
typedef void gold_cones_fn(struct gold_path *path, const struct gold_checkpoints *checkpoints);

/* False if some cell does not fit, as only a float can fail to. */
typedef bool gold_games_fn(const struct gold_games *games);

/* Each game has `share` lanes. */
typedef void gold_slab_games_fn(const struct gold_games *games, size_t share);

/* The formats: a cell's type and bits, and a lane's bits. Each type's go from narrow to wide. */
/* clang-format off */
#define FOR_EACH_FORMAT(ROW)                                                                       \
    ROW(LODE_U8, 8, 16) ROW(LODE_U8, 8, 32) ROW(LODE_U8, 8, 64)                                    \
    ROW(LODE_I16, 16, 32) ROW(LODE_I16, 16, 64)                                                    \
    ROW(LODE_I32, 32, 32) ROW(LODE_I32, 32, 64)                                                    \
    ROW(LODE_F32, float, 32)                                                                       \
    ROW(LODE_F64, float, 64)
/* clang-format on */

#define IN_FORMAT(name, cell_bits, lane_bits) JOIN(JOIN(FOR_ISA(name), cell_bits), lane_bits)
#define DECLARE_FORMAT(type, cell, lane)                                                           \
    gold_lanes_fn IN_FORMAT(gold_down, cell, lane), IN_FORMAT(gold_slab, cell, lane),              \
        IN_FORMAT(gold_pipeline, cell, lane), gold_pipeline_avx2_short_##cell##_##lane;            \
    gold_cones_fn IN_FORMAT(gold_cones, cell, lane);                                               \
    gold_games_fn IN_FORMAT(gold_games, cell, lane);                                               \
    gold_slab_games_fn IN_FORMAT(gold_slab_games, cell, lane);
FOR_EACH_FORMAT(DECLARE_FORMAT)
gold_lanes_fn FOR_ISA(gold_bytes);

#endif
