/*
 * A Gold Mine tile swept down. The line stays in lanes from the first step to the last, and only
 * its base moves between epochs. short_line.h, step.h and skew.h do the stepping.
 */
#include "any_type_tmpl.h"
#include "short_line.h"
#include "skew.h"
#include "step.h"

/* A tile of these sizes is taken to be in the second cache level, or the third. */
enum { CACHED_BYTES = 1 << 20, LAST_CACHE_BYTES = 16 << 20 };

/* step.h without prefetching, step.h with it, or skew.h. */
enum method { CACHED, STEPPED, SKEWED };

/*
 * skew.h keeps up with memory, at the price of shuffles and of edges. With AVX2 those cost more
 * than it saves on a line that fits the first cache level, unless the cells do come from memory.
 */
SPECIALISED enum method method_for(size_t line_bytes, size_t tile_bytes, bool packed)
{
    if (packed && tile_bytes <= CACHED_BYTES)
        return CACHED;
    const bool costly = PIECES == 2 && tile_bytes <= LAST_CACHE_BYTES;
    return line_bytes >= (costly ? 8192 : 32 * VECTOR_BYTES) ? SKEWED : STEPPED;
}

/* The places that still matter after `step` steps: the kept ones, and all that can reach them. */
static inline struct span places_at(const struct gold_tile *tile, size_t step)
{
    const size_t reach = tile->mine.grid.rows - step;
    return (struct span){tile->keep_from - min_size(tile->keep_from, reach),
                         min_size(tile->keep_from + tile->kept + reach, tile->mine.grid.cols)};
}

static inline struct span drifted(struct span places, size_t drift)
{
    return (struct span){places.first + drift, places.end + drift};
}

/*
 * Puts the lowest lane back on the floor and undoes a drift of whole blocks, unless `steps` more
 * would not fit even then.
 */
SPECIALISED bool rebase(struct line line, struct span places, size_t drift, struct scale *scale,
                        size_t steps, size_t phases)
{
    if (drift > 0)
        pad_blocks(line, drifted(places, drift), phases);
    const struct span blocks = blocks_of(drifted(places, drift), phases);
    const struct extremes seen = measure(line, blocks, phases);
    const int64_t lowest = lanes_lowest(seen.lowest), rise = lowest - ORDERED_FLOOR;
    if (!fits((uint64_t)(lanes_highest(seen.highest) - lowest), steps, phases))
        return false;
    scale->offset += rise;
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++)
            lanes_store(vector_of(line, block - drift / (phases * LANES), phase),
                        lanes_load(vector_of(line, block, phase)) - lanes_of(rise));
    }
    return true;
}

SPECIALISED void step_or_skew(struct line line, struct rows rows, struct span wanted,
                              enum method method, lanes flip, size_t phases)
{
    if (method != SKEWED)
        stepped_epoch(line, rows, method == CACHED, flip, phases);
    else if (streams_need_insisting())
        skewed_epoch(line, rows, wanted, true, flip, phases);
    else
        skewed_epoch(line, rows, wanted, false, flip, phases);
}

/* As a function of its own, this keeps its loops' values in registers. */
static __attribute__((noinline)) void wide_epoch(struct line line, const struct rows *rows,
                                                 struct span wanted, enum method method,
                                                 bool smallest, size_t phases)
{
    if (phases == sizeof(lane) && !smallest) /* these cells need no flipping */
        step_or_skew(line, *rows, wanted, method, lanes_of(0), sizeof(lane));
    else if (LANE_BITS == 16 || phases == 2)
        step_or_skew(line, *rows, wanted, method, flip_of(smallest, 2), 2);
    else if (LANE_BITS == 32 || phases == 4)
        step_or_skew(line, *rows, wanted, method, flip_of(smallest, 4), 4);
    else
        step_or_skew(line, *rows, wanted, method, flip_of(smallest, 8), 8);
}

/* Returns how far the line has drifted. */
SPECIALISED size_t run_epoch(const struct gold_tile *tile, size_t step, size_t steps,
                             struct line line, size_t phases)
{
    const lode_grid *grid = &tile->mine.grid;
    const struct span blocks = blocks_of(places_at(tile, step), phases);
    const size_t cell = sizeof(lane) / phases, pitch = grid->stride * cell;
    const size_t skipped = blocks.first * VECTOR_BYTES, row_bytes = grid->cols * cell;
    const struct rows rows = {
        .first = (const char *)grid->cells + step * pitch + skipped,
        .count = steps,
        .bytes = min_size(blocks.end * VECTOR_BYTES, row_bytes) - skipped,
        .pitch = pitch,
        .readable = (grid->rows - 1 - step) * pitch + row_bytes - skipped,
        .next = tile->next,
    };
    line.first += blocks.first * LANES;
    const bool smallest = tile->mine.smallest;
    if (phases == 2 && blocks.end - blocks.first <= MOST_VECTORS) {
        short_line_epoch(line, &rows, smallest);
        return 0;
    }
    const enum method method = method_for(rows.bytes, grid->rows * pitch, pitch == row_bytes);
    const struct span wanted = drifted(places_at(tile, step + steps), -(skipped / cell));
    wide_epoch(line, &rows, wanted, method, smallest, phases);
    return method == SKEWED ? steps : 0;
}

/* Makes *tile the part that is left after `step` steps. */
SPECIALISED void hand_on(struct gold_tile *tile, size_t step, struct line line, size_t drift,
                         struct scale scale, size_t phases)
{
    const struct span places = places_at(tile, step);
    unpack(line, scale, drifted(places, drift), tile->scratch, phases);
    tile->mine = mine_part(&tile->mine, step, places.first, tile->mine.grid.rows - step,
                           places.end - places.first);
    tile->before = tile->scratch;
    tile->keep_from -= places.first;
}

SPECIALISED enum lanes_result advance(struct gold_tile *tile, void *memory, int64_t *best,
                                      size_t phases)
{
    const size_t width = tile->mine.grid.cols, steps = tile->mine.grid.rows;
    struct scale scale;
    if (!scale_for(tile, min_size(EPOCH_STEPS, steps), phases, &scale))
        return LANES_TOO_NARROW;
    const struct line line = line_in(memory, width, phases);
    pack(tile->before, width, scale, line, phases);

    size_t drift = 0;
    for (size_t step = 0; step < steps; step += EPOCH_STEPS) {
        const size_t epoch = min_size(EPOCH_STEPS, steps - step);
        if (step > 0 && !rebase(line, places_at(tile, step), drift, &scale, epoch, phases)) {
            hand_on(tile, step, line, drift, scale, phases);
            return LANES_TOO_NARROW;
        }
        drift = run_epoch(tile, step, epoch, line, phases);
        scale_step(&scale, epoch, phases);
    }

    const struct span kept = drifted(places_at(tile, steps), drift);
    if (drift > 0 || tile->kept < width)
        pad_blocks(line, kept, phases);
    *best = score_in(scale, lanes_highest(measure(line, blocks_of(kept, phases), phases).highest));
    if (tile->after)
        unpack(line, scale, kept, tile->after, phases);
    return LANES_FINISHED;
}

enum lanes_result FOR_LANES(gold_down)(struct gold_tile *tile, void *memory, int64_t *best)
{
    return advance_any_type(tile, memory, best);
}
