/*
 * A Gold Mine tile swept down. The line stays in lanes from the first step to the last, in the
 * first cache level, and only its base moves between epochs. step.h and narrow.h do the stepping.
 */
#include "narrow.h"

/* Prefetching costs instructions, so a small grid that is one run of memory goes without. */
enum { PREFETCH_BYTES = 4096, CACHED_BYTES = 1 << 20 };

struct span {
    size_t first;
    size_t end;
};

/* The places that still matter after `step` steps: the kept ones, and all that can reach them. */
static inline struct span places_at(const struct gold_tile *tile, size_t step)
{
    const size_t reach = tile->mine.grid.rows - step;
    return (struct span){tile->keep_from - min_size(tile->keep_from, reach),
                         min_size(tile->keep_from + tile->kept + reach, tile->mine.grid.cols)};
}

SPECIALISED struct span blocks_at(const struct gold_tile *tile, size_t step, size_t phases)
{
    const struct span places = places_at(tile, step);
    return (struct span){places.first / (phases * LANES), divide_up(places.end, phases * LANES)};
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

SPECIALISED lane *lane_of(struct line line, size_t place, size_t phases)
{
    return line.first + place % phases * line.pitch + place / phases;
}

SPECIALISED void pack(const int64_t *restrict scores, size_t width, struct scale scale,
                      struct line line, size_t phases)
{
    const size_t blocks = divide_up(width, phases * LANES);
    for (size_t block = scores ? blocks - 1 : 0; block < blocks; block++)
        for (size_t phase = 0; phase < phases; phase++)
            lanes_store(line.first + phase * line.pitch + block * LANES, lanes_of(ORDERED_FLOOR));
    if (!scores)
        return;
    for (size_t i = 0; i < width / phases; i++)
        for (size_t phase = 0; phase < phases; phase++)
            line.first[phase * line.pitch + i] = lane_for(scale, scores[i * phases + phase]);
    for (size_t place = width / phases * phases; place < width; place++)
        *lane_of(line, place, phases) = lane_for(scale, scores[place]);
}

SPECIALISED void unpack(struct line line, struct scale scale, struct span places,
                        int64_t *restrict scores, size_t phases)
{
    size_t place = places.first;
    for (; place < places.end && place % phases != 0; place++)
        *scores++ = score_in(scale, *lane_of(line, place, phases));
    const lane *first = line.first + place / phases;
    const size_t groups = (places.end - place) / phases;
    for (size_t i = 0; i < groups; i++)
        for (size_t phase = 0; phase < phases; phase++)
            scores[i * phases + phase] = score_in(scale, first[phase * line.pitch + i]);
    for (size_t i = groups * phases; place + i < places.end; i++)
        scores[i] = score_in(scale, *lane_of(line, place + i, phases));
}

struct extremes {
    lanes lowest;
    lanes highest;
};

SPECIALISED struct extremes measure(struct line line, struct span blocks, size_t phases)
{
    struct extremes seen = {lanes_of(ORDERED_CEILING), lanes_of(ORDERED_FLOOR)};
    for (size_t block = blocks.first; block < blocks.end; block++) {
        UNROLL
        for (size_t phase = 0; phase < phases; phase++) {
            const lanes scores = lanes_load(line.first + phase * line.pitch + block * LANES);
            seen.lowest = lanes_min(seen.lowest, scores);
            seen.highest = lanes_max_ordered(seen.highest, scores);
        }
    }
    return seen;
}

/* Puts the lowest lane back on the floor, unless `steps` more would not fit even then. */
SPECIALISED bool rebase(struct line line, struct span blocks, struct scale *scale, size_t steps,
                        size_t phases)
{
    const struct extremes seen = measure(line, blocks, phases);
    const int64_t lowest = lanes_lowest(seen.lowest), rise = lowest - ORDERED_FLOOR;
    if (!fits((uint64_t)(lanes_highest(seen.highest) - lowest), steps, phases))
        return false;
    scale->offset += rise;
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

/* Rows are asked for in groups of STREAMS: each step takes a slice of every row of a later group.
 */
static inline struct forecast forecast_for(struct rows rows, size_t step, size_t rows_ahead)
{
    const size_t slice = step % STREAMS;
    return (struct forecast){(rows_ahead - slice) * rows.pitch + slice * (rows.bytes / STREAMS),
                             rows_ahead > 0 ? rows.pitch : 0};
}

/* Advances the same blocks for every one of these rows. */
SPECIALISED void wide_epoch(struct line line, struct rows rows, bool cached, lanes flip,
                            size_t phases)
{
    const size_t whole = rows.bytes / VECTOR_BYTES, tail_bytes = rows.bytes % VECTOR_BYTES;
    const size_t rows_ahead = cached ? 0 : round_up(PREFETCH_BYTES / rows.bytes + 1, STREAMS);
    line.first[(phases - 1) * line.pitch - 1] = ORDERED_FLOOR;
    line.first[divide_up(rows.bytes, VECTOR_BYTES) * LANES] = ORDERED_FLOOR;

    for (size_t i = 0; i < rows.count; i++) {
        const char *cells = rows.first + i * rows.pitch;
        const lanes left =
            step_blocks(line, whole, cells, forecast_for(rows, i, rows_ahead), flip, phases);
        if (tail_bytes > 0) {
            const char *tail = cells + whole * VECTOR_BYTES;
            const bool inside = i * rows.pitch + (whole + 1) * VECTOR_BYTES <= rows.readable;
            const lanes last = inside ? lanes_load(tail) : lanes_load_first(tail, tail_bytes);
            step_block(line, whole, (last ^ flip) & first_bytes(tail_bytes), left, phases);
        }
    }
}

SPECIALISED void run_epoch(const struct mine *mine, size_t step, size_t steps, struct line line,
                           struct span blocks, size_t phases)
{
    const size_t cell = sizeof(lane) / phases, pitch = mine->grid.stride * cell;
    const size_t skipped = blocks.first * VECTOR_BYTES, row_bytes = mine->grid.cols * cell;
    const struct rows rows = {
        .first = (const char *)mine->grid.cells + step * pitch + skipped,
        .count = steps,
        .bytes = min_size(blocks.end * VECTOR_BYTES, row_bytes) - skipped,
        .pitch = pitch,
        .readable = (mine->grid.rows - 1 - step) * pitch + row_bytes - skipped,
    };
    line.first += blocks.first * LANES;
    const lanes flip = flip_of(mine->smallest, phases);
    const bool cached = pitch == row_bytes && mine->grid.rows * pitch <= CACHED_BYTES;
    if (phases == 2 && blocks.end - blocks.first <= MOST_VECTORS)
        narrow_epoch(line, rows, flip);
    else if (LANE_BITS == 16 && !mine->smallest) /* these cells are their own gains */
        wide_epoch(line, rows, cached, lanes_of(0), phases);
    else
        wide_epoch(line, rows, cached, flip, phases);
}

/* Makes *tile the part that is left after `step` steps. */
SPECIALISED void hand_on(struct gold_tile *tile, size_t step, struct line line, struct scale scale,
                         size_t phases)
{
    const struct span places = places_at(tile, step);
    unpack(line, scale, places, tile->scratch, phases);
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

    for (size_t step = 0; step < steps; step += EPOCH_STEPS) {
        const size_t epoch = min_size(EPOCH_STEPS, steps - step);
        const struct span blocks = blocks_at(tile, step, phases);
        if (step > 0 && !rebase(line, blocks, &scale, epoch, phases)) {
            hand_on(tile, step, line, scale, phases);
            return LANES_TOO_NARROW;
        }
        run_epoch(&tile->mine, step, epoch, line, blocks, phases);
        scale_step(&scale, epoch, phases);
    }

    const struct extremes kept = measure(line, blocks_at(tile, steps, phases), phases);
    *best = score_in(scale, lanes_highest(kept.highest));
    if (tile->after)
        unpack(line, scale, places_at(tile, steps), tile->after, phases);
    return LANES_FINISHED;
}

enum lanes_result FOR_LANES(gold_down)(struct gold_tile *tile, void *memory, int64_t *best)
{
    return advance_any_type(tile, memory, best);
}
