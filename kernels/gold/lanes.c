/*
 * A Gold Mine tile in lanes of one width: 16, 32 or 64 bits.
 *
 * A lane holds its score less a 64-bit base that the whole tile shares. Before each epoch the base
 * moves so that the lowest lane is ORDERED_FLOOR. Lanes never fall, and one step raises the highest
 * by at most the largest gain. So the epoch is exact if
 *
 *     spread + steps * largest gain <= ORDERED_CEILING - ORDERED_FLOOR
 *
 * When that fails, the rest of the tile is handed on to wider lanes. Nothing is done twice.
 */
#include "step.h"
#include "vector.h"

enum { PAGE = 4096, PREFETCH_BYTES = 2048 };

struct run {
    struct gold_tile tile;
    const struct workspace *space;
    struct line line;
    size_t steps;
    size_t width;
    int64_t sign; /* a score is sign * (base + lane - ORDERED_FLOOR) */
    int64_t base;
};

struct span {
    size_t first;
    size_t end;
};

/* The places that still matter when `steps_left` steps remain. */
static struct span places_needed(const struct run *run, size_t steps_left)
{
    const struct gold_tile *tile = &run->tile;
    return (struct span){tile->keep_from - min_size(tile->keep_from, steps_left),
                         min_size(tile->keep_from + tile->kept + steps_left, run->width)};
}

SPECIALISED struct span blocks_of(struct span places, size_t phases)
{
    return (struct span){places.first / (phases * LANES), divide_up(places.end, phases * LANES)};
}

SPECIALISED lane *lane_of(struct line line, size_t place, size_t phases)
{
    return line.first + place % phases * line.pitch + place / phases;
}

SPECIALISED bool fits(uint64_t spread, size_t steps, size_t phases)
{
    const uint64_t largest_gain = ((uint64_t)1 << (LANE_BITS / phases)) - 1;
    return spread + steps * largest_gain <= (uint64_t)((int64_t)ORDERED_CEILING - ORDERED_FLOOR);
}

/* ---- Between 64-bit scores and lanes ---- */

/* A load waits for an earlier store at the same offset in another page, so phases are staggered. */
SPECIALISED struct line line_in(void *memory, size_t width, size_t phases)
{
    size_t bytes = round_up(divide_up(width, phases) * sizeof(lane), CACHE_LINE) + CACHE_LINE;
    if (bytes > PAGE / 2)
        bytes = round_up(bytes, PAGE) + PAGE / phases;
    return (struct line){(lane *)((char *)memory + CACHE_LINE), bytes / sizeof(lane)};
}

SPECIALISED bool pack(struct run *run, size_t first_epoch, size_t phases)
{
    const int64_t *restrict scores = run->tile.before;
    const struct line line = run->line;
    const size_t width = run->width, blocks = divide_up(width, phases * LANES);
    UNROLL
    for (size_t phase = 0; phase < phases; phase++)
        for (size_t block = scores ? blocks - 1 : 0; block < blocks; block++)
            lanes_store(line.first + phase * line.pitch + block * LANES, lanes_of(ORDERED_FLOOR));
    if (!scores)
        return true;

    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = 0; i < width; i++) {
        least = min_i64(least, scores[i]);
        most = max_i64(most, scores[i]);
    }
    if (!fits((uint64_t)most - (uint64_t)least, first_epoch, phases))
        return false;
    const int64_t negate = -(int64_t)run->tile.mine.smallest;
    run->base = negate ? -most : least;
    const int64_t offset = ORDERED_FLOOR - run->base - negate;
    lane *restrict first = line.first;
    for (size_t i = 0; i < width / phases; i++)
        for (size_t phase = 0; phase < phases; phase++)
            first[phase * line.pitch + i] = (lane)((scores[i * phases + phase] ^ negate) + offset);
    for (size_t place = width / phases * phases; place < width; place++)
        first[place % phases * line.pitch + place / phases] =
            (lane)((scores[place] ^ negate) + offset);
    return true;
}

SPECIALISED void unpack(const struct run *run, struct span places, int64_t *restrict scores,
                        size_t phases)
{
    const struct line line = run->line;
    const int64_t negate = -(int64_t)run->tile.mine.smallest;
    const int64_t offset = run->base - ORDERED_FLOOR + negate;
    size_t place = places.first;
    for (; place < places.end && place % phases != 0; place++)
        *scores++ = (*lane_of(line, place, phases) + offset) ^ negate;
    const lane *restrict first = line.first + place / phases;
    const size_t groups = (places.end - place) / phases;
    for (size_t i = 0; i < groups; i++)
        for (size_t phase = 0; phase < phases; phase++)
            scores[i * phases + phase] = (first[phase * line.pitch + i] + offset) ^ negate;
    for (size_t i = groups * phases; place + i < places.end; i++)
        scores[i] = (*lane_of(line, place + i, phases) + offset) ^ negate;
}

struct extremes {
    lane lowest;
    lane highest;
};

SPECIALISED struct extremes measure(struct line line, struct span blocks, size_t phases)
{
    lanes lowest = lanes_of(ORDERED_CEILING), highest = lanes_of(ORDERED_FLOOR);
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++) {
            const lanes scores = lanes_load(line.first + phase * line.pitch + block * LANES);
            lowest = lanes_min(lowest, scores);
            highest = lanes_max_ordered(highest, scores);
        }
    }
    return (struct extremes){lanes_lowest(lowest), lanes_highest(highest)};
}

/* Moves the base up to the lowest lane, unless the next epoch would not fit even then. */
SPECIALISED bool rebase(struct run *run, struct span blocks, size_t epoch, size_t phases)
{
    const struct line line = run->line;
    const struct extremes range = measure(line, blocks, phases);
    if (!fits((uint64_t)((int64_t)range.highest - range.lowest), epoch, phases))
        return false;
    const int64_t rise = (int64_t)range.lowest - ORDERED_FLOOR;
    run->base += rise;
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++) {
            lane *scores = line.first + phase * line.pitch + block * LANES;
            lanes_store(scores, lanes_load(scores) - lanes_of(rise));
        }
    }
    return true;
}

/* ---- Stepping ---- */

/* The lines of cells of one epoch. `readable` bytes from `first` on may be loaded. */
struct cells {
    const char *first;
    size_t pitch;
    size_t readable;
    size_t ahead;
};

SPECIALISED struct cells cells_of(const struct run *run, size_t step, size_t epoch,
                                  struct span blocks, size_t phases)
{
    const size_t cell = sizeof(lane) / phases;
    const lode_grid *grid = &run->tile.mine.grid;
    if (run->tile.mine.down) {
        const size_t pitch = grid->stride * cell, row_bytes = run->width * cell;
        return (struct cells){(const char *)grid->cells + step * pitch, pitch,
                              (run->steps - 1 - step) * pitch + row_bytes,
                              pitch == row_bytes ? PREFETCH_BYTES
                                                 : divide_up(PREFETCH_BYTES, row_bytes) * pitch};
    }
    const size_t top = blocks.first * phases * LANES;
    const size_t bottom = min_size(blocks.end * phases * LANES, run->width);
    const lode_grid part = grid_part(grid, top, step, bottom - top, epoch);
    const size_t pitch = run->space->slab_pitch;
    FOR_ISA(gold_transpose)(&part, run->space->slab + top * cell, pitch);
    return (struct cells){run->space->slab, pitch, SIZE_MAX, pitch};
}

/* The bits to flip in a cell to make its gain: the sign, and for the smallest sum all the rest. */
SPECIALISED lanes flip_of(bool smallest, size_t phases)
{
    const size_t bits = LANE_BITS / phases;
    uint64_t signs = 0;
    for (size_t phase = 1; bits > 8 && phase <= phases; phase++)
        signs |= (uint64_t)1 << (phase * bits - 1);
    return lanes_of((int64_t)(smallest ? ~signs : signs));
}

/* What a cell adds to sign * score beyond its gain. */
SPECIALISED int64_t least_step(bool smallest, size_t phases)
{
    const size_t bits = LANE_BITS / phases;
    if (bits == 8)
        return smallest ? -UINT8_MAX : 0;
    return smallest - ((int64_t)1 << (bits - 1));
}

SPECIALISED void run_epoch(struct run *run, size_t step, size_t epoch, struct span blocks,
                           lanes flip, size_t phases)
{
    const struct line line = run->line;
    const struct cells cells = cells_of(run, step, epoch, blocks, phases);
    const size_t row_bytes = run->width * (sizeof(lane) / phases);
    const size_t whole = row_bytes / VECTOR_BYTES, tail_bytes = row_bytes % VECTOR_BYTES;
    const lanes tail_mask = first_bytes(tail_bytes);
    *lane_of(line, blocks.end * phases * LANES, phases) = ORDERED_FLOOR;
    line.first[(phases - 1) * line.pitch + blocks.first * LANES - 1] = ORDERED_FLOOR;

    for (size_t i = 0; i < epoch; i++) {
        const struct span now = blocks_of(places_needed(run, run->steps - step - i - 1), phases);
        const char *row = cells.first + i * cells.pitch;
        const lanes left =
            step_blocks(line, now.first, min_size(now.end, whole), row, cells.ahead, flip, phases);
        if (now.end > whole) {
            const char *tail = row + whole * VECTOR_BYTES;
            const bool inside = i * cells.pitch + now.end * VECTOR_BYTES <= cells.readable;
            const lanes last = inside ? lanes_load(tail) : lanes_load_first(tail, tail_bytes);
            step_block(line, whole, (last ^ flip) & tail_mask, left, phases);
        }
    }
}

/* Makes *tile the part that is left after `step` steps. */
SPECIALISED void hand_on(const struct run *run, size_t step, struct gold_tile *tile, size_t phases)
{
    const struct span places = places_needed(run, run->steps - step);
    unpack(run, places, run->space->scores, phases);
    tile->mine = mine_part(&run->tile.mine, step, places.first, run->steps - step,
                           places.end - places.first);
    tile->before = run->space->scores;
    tile->keep_from -= places.first;
}

SPECIALISED bool advance(struct gold_tile *tile, const struct workspace *space, int64_t *best,
                         size_t phases)
{
    const bool smallest = tile->mine.smallest;
    const size_t width = mine_width(&tile->mine), steps = mine_steps(&tile->mine);
    const size_t longest = tile->mine.down ? EPOCH_STEPS : SLAB_BYTES * phases / sizeof(lane);
    struct run run = {
        *tile, space, line_in(space->lanes, width, phases), steps, width, smallest ? -1 : 1, 0};
    if (!pack(&run, min_size(longest, steps), phases))
        return false;

    for (size_t step = 0; step < steps; step += longest) {
        const size_t epoch = min_size(longest, steps - step);
        const struct span blocks = blocks_of(places_needed(&run, steps - step), phases);
        if (step > 0 && !rebase(&run, blocks, epoch, phases)) {
            hand_on(&run, step, tile, phases);
            return false;
        }
        if (phases == sizeof(lane) && !smallest) /* uint8 cells are their own gains */
            run_epoch(&run, step, epoch, blocks, lanes_of(0), phases);
        else
            run_epoch(&run, step, epoch, blocks, flip_of(smallest, phases), phases);
        run.base += (int64_t)epoch * least_step(smallest, phases);
    }

    const struct span kept = places_needed(&run, 0);
    const lane highest = measure(run.line, blocks_of(kept, phases), phases).highest;
    *best = run.sign * (run.base + ((int64_t)highest - ORDERED_FLOOR));
    if (tile->after)
        unpack(&run, kept, tile->after, phases);
    return true;
}

bool FOR_LANES(gold_lanes)(struct gold_tile *tile, const struct workspace *space, int64_t *best)
{
    if (LANE_BITS > 32 && tile->mine.grid.type == LODE_I32)
        return advance(tile, space, best, 2);
    if (LANE_BITS > 16 && tile->mine.grid.type == LODE_I16)
        return advance(tile, space, best, max_size(sizeof(lane) / 2, 2));
    return advance(tile, space, best, sizeof(lane));
}
