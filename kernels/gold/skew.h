/*
 * Gold Mine swept down, DEPTH rows in one pass over the line, all in registers.
 *
 * The line drifts one place to the right at each step. A score then needs only what lay at its own
 * position and the two before it, so a block can go through all DEPTH rows before the next begins:
 *
 *     row 0      |. . . . . . . .|# # # # # # # #|      The rows are DEPTH streams of memory,
 *     row 1     |. . . . . . . .|# # # # # # # #|       and the line is loaded and stored once
 *     row 2    |. . . . . . . .|# # # # # # # #|        for all of them.
 *
 * The first row finds those two by loading the line one lane off. The others find them by shuffles,
 * and each hands two vectors on to the next block.
 */
#ifndef KERNELS_GOLD_SKEW_H
#define KERNELS_GOLD_SKEW_H

#include "line.h"

enum {
    DEPTH = 4,
    TOGETHER = 4, /* vectors stepped side by side, since a block by itself is one chain */
};

/* How far ahead each stream is prefetched. */
enum {
    PREFETCH_BYTES = 1024,
    ZEN5_PREFETCH_BYTES = 2560,
    FAR_BYTES = 4096, /* these two when insisting */
    NEAR_BYTES = 256,
};

/* Zen 5 can wait for so many lines at once that a long stream is a tenth faster when asked once. */
static inline bool streams_need_insisting(void)
{
    return needs_insisting() && !is_zen5();
}

/* The last two phases, which the first two positions of the next block need. */
struct carry {
    lanes even;
    lanes odd;
};

SPECIALISED struct carry load_behind(lane *const *at, size_t block, size_t phases)
{
    return (struct carry){lanes_load(at[phases - 2] + block * LANES - 1),
                          lanes_load_once(at[phases - 1] + block * LANES - 1)};
}

SPECIALISED struct carry shuffle_behind(const lanes *scores, struct carry *carry, size_t phases)
{
    const struct carry before = *carry;
    *carry = (struct carry){scores[phases - 2], scores[phases - 1]};
    return (struct carry){lanes_up(before.even, carry->even), lanes_up(before.odd, carry->odd)};
}

SPECIALISED void skew_block(lanes *scores, struct carry behind, lanes cells, size_t phases)
{
    lanes old[MOST_PHASES + 2];
    old[0] = behind.even, old[1] = behind.odd;
    UNROLL
    for (size_t phase = 0; phase < phases; phase++)
        old[phase + 2] = scores[phase];
    UNROLL
    for (size_t phase = 0; phase < phases; phase += 2)
        add_to_best(old + phase, cells, scores + phase, phase, phases);
}

/* Where some blocks find their cells. Each row's lie `slant` bytes after those of the row above. */
struct block_cells {
    const char *first;
    size_t slant;
    size_t ahead; /* what to prefetch, from each row's cells */
    bool insistent;
    /* At an edge, masks of the first row's bytes after the grid's start, and before its end. */
    const char *begun, *not_ended;
};

SPECIALISED void prefetch_stream(const char *here, struct block_cells cells)
{
    if (cells.insistent)
        prefetch_far(here, cells.ahead);
    prefetch(here, cells.insistent ? NEAR_BYTES : cells.ahead);
}

SPECIALISED void skew_blocks(struct line line, size_t block, size_t count, struct block_cells cells,
                             bool edge, struct carry carries[DEPTH], size_t depth, lanes flip,
                             size_t phases)
{
    lanes scores[MOST_PHASES];
    lane *at[MOST_PHASES];
    UNROLL
    for (size_t phase = 0; phase < phases; phase++) {
        at[phase] = vector_of(line, block, phase);
        OPAQUE(at[phase]);
    }
    const char *from = cells.first;
    UNROLL
    for (size_t row = 0; row < depth; row++) {
        from += row > 0 ? cells.slant : 0;
        OPAQUE(from);
        UNROLL
        for (size_t i = 0; i < count; i++) {
            if (i * VECTOR_BYTES % CACHE_LINE == 0)
                prefetch_stream(from + i * VECTOR_BYTES, cells);
            lanes gains = lanes_load_once(from + i * VECTOR_BYTES) ^ flip;
            const size_t shift = row * (sizeof(lane) / phases);
            if (edge)
                gains &= lanes_load(cells.begun - shift) & lanes_load(cells.not_ended - shift);

            lanes *own = scores + i * phases;
            UNROLL
            for (size_t phase = 0; row == 0 && phase < phases; phase++)
                own[phase] = lanes_load(at[phase] + i * LANES);
            const struct carry behind = row > 0 ? shuffle_behind(own, &carries[row], phases)
                                        : i > 0 ? load_behind(at, i, phases)
                                                : carries[0];
            skew_block(own, behind, gains, phases);
        }
    }
    carries[0] = load_behind(at, count, phases); /* before it is overwritten */
    UNROLL
    for (size_t i = 0; i < count * phases; i++)
        lanes_store(at[i % phases] + i / phases * LANES, scores[i]);
}

/* A pass over some rows, the first of which has its cells `shift` bytes to the left of the line. */
struct pass {
    struct rows rows;
    size_t top; /* in bytes from rows.first */
    size_t shift;
    struct span blocks;
    bool insistent;
};

/* Copies the cells of a block that juts out of the memory that may be read. */
static __attribute__((cold)) void copy_block(struct rows rows, ptrdiff_t offset, size_t slant,
                                             size_t depth, char copy[DEPTH][VECTOR_BYTES])
{
    memset(copy, 0, sizeof(char[DEPTH][VECTOR_BYTES]));
    for (size_t row = 0; row < depth; row++, offset += (ptrdiff_t)slant) {
        const int64_t first = max_i64(offset, 0);
        const int64_t end = min_i64(offset + VECTOR_BYTES, (int64_t)rows.readable);
        if (first < end)
            memcpy(copy[row] + (first - offset), rows.first + first, (size_t)(end - first));
    }
}

SPECIALISED void skew_edge_block(struct line line, const struct pass *pass, size_t block,
                                 size_t ahead, struct carry carries[DEPTH], size_t depth,
                                 lanes flip, size_t phases)
{
    const ptrdiff_t at = (ptrdiff_t)(block * VECTOR_BYTES - pass->shift);
    const ptrdiff_t offset = (ptrdiff_t)pass->top + at;
    const ptrdiff_t from_end = at - (ptrdiff_t)pass->rows.bytes;
    char copy[DEPTH][VECTOR_BYTES];
    struct block_cells cells = {copy[0],
                                VECTOR_BYTES,
                                0,
                                pass->insistent,
                                window_of_ones() + min_i64(at, WINDOW - VECTOR_BYTES),
                                window_of_ones() + WINDOW + max_i64(from_end, -VECTOR_BYTES)};
    const size_t slant = pass->rows.pitch - sizeof(lane) / phases;
    if (offset >= 0 && offset + (depth - 1) * slant + VECTOR_BYTES <= pass->rows.readable)
        cells.first = pass->rows.first + offset, cells.slant = slant, cells.ahead = ahead;
    else
        copy_block(pass->rows, offset, slant, depth, copy);
    skew_blocks(line, block, 1, cells, true, carries, depth, flip, phases);
}

/* Each stream is prefetched into the row that takes its place in a later pass. */
struct forecast {
    size_t ahead;
    size_t wraps_at; /* the block from which that is one pass further on */
    size_t wrapped;
};

static inline struct forecast forecast_for(struct span blocks, size_t pitch, size_t lead_bytes)
{
    const size_t count = blocks.end - blocks.first, lead = lead_bytes / VECTOR_BYTES;
    const size_t ahead = lead / count * DEPTH * pitch + lead % count * VECTOR_BYTES;
    return (struct forecast){ahead, blocks.end - lead % count,
                             ahead + DEPTH * pitch - count * VECTOR_BYTES};
}

SPECIALISED void run_pass(struct line line, const struct pass *pass, struct forecast forecast,
                          size_t depth, lanes flip, size_t phases)
{
    const size_t cell = sizeof(lane) / phases;
    const size_t inner_first = divide_up(pass->shift + (depth - 1) * cell, VECTOR_BYTES);
    const size_t inner_end =
        min_size((pass->rows.bytes + pass->shift) / VECTOR_BYTES, pass->blocks.end);
    struct carry carries[DEPTH];
    UNROLL
    for (size_t row = 0; row < depth; row++)
        carries[row] = (struct carry){lanes_of(ORDERED_FLOOR), lanes_of(ORDERED_FLOOR)};

    size_t block = pass->blocks.first;
    carries[0] =
        (struct carry){lanes_up(carries[0].even, lanes_load(vector_of(line, block, phases - 2))),
                       lanes_up(carries[0].odd, lanes_load(vector_of(line, block, phases - 1)))};
    for (; block < inner_first; block++)
        skew_edge_block(line, pass, block, forecast.ahead, carries, depth, flip, phases);
    struct block_cells cells = {pass->rows.first + (pass->top + block * VECTOR_BYTES - pass->shift),
                                pass->rows.pitch - cell,
                                forecast.ahead,
                                pass->insistent,
                                NULL,
                                NULL};
    const size_t together = max_size(TOGETHER / phases, 1);
    struct line here = {vector_of(line, block, 0), line.pitch};
    for (size_t end = min_size(forecast.wraps_at, inner_end);; end = inner_end) {
        const size_t count = (end - min_size(block, end)) / together * together;
        const char *const stop = cells.first + count * VECTOR_BYTES;
        for (; cells.first != stop; cells.first += together * VECTOR_BYTES) {
            skew_blocks(here, 0, together, cells, false, carries, depth, flip, phases);
            here.first += together * LANES;
        }
        block += count;
        if (end == inner_end)
            break;
        cells.ahead = forecast.wrapped;
    }
    for (; block < pass->blocks.end; block++)
        skew_edge_block(line, pass, block, cells.ahead, carries, depth, flip, phases);
}

/*
 * Takes the line through all these rows, which leaves each place rows.count positions further on.
 * Only the places `wanted` at the end, and those that can reach them, come out right.
 */
SPECIALISED void skewed_epoch(struct line line, struct rows rows, struct span wanted,
                              bool insistent, lanes flip, size_t phases)
{
    const size_t cell = sizeof(lane) / phases, width = rows.bytes / cell;
    const struct span all = blocks_of((struct span){0, width}, phases);
    clear_blocks(line, (struct span){all.end, divide_up(width + rows.count, phases * LANES)},
                 phases);
    const size_t lead = insistent ? FAR_BYTES : is_zen5() ? ZEN5_PREFETCH_BYTES : PREFETCH_BYTES;
    const struct forecast forecast = forecast_for(all, rows.pitch, lead);

    for (size_t step = 0; step < rows.count;) {
        const size_t depth = rows.count - step >= DEPTH ? DEPTH : 1, reach = rows.count - step;
        const struct span positions = {wanted.first - min_size(wanted.first, reach) + step,
                                       min_size(wanted.end + rows.count, width + step + depth)};
        const struct pass pass = {rows, step * rows.pitch, (step + 1) * cell,
                                  blocks_of(positions, phases), insistent};
        const struct forecast now = {forecast.ahead, forecast.wraps_at + step * cell / VECTOR_BYTES,
                                     forecast.wrapped};
        if (depth == DEPTH)
            run_pass(line, &pass, now, DEPTH, flip, phases);
        else
            run_pass(line, &pass, now, 1, flip, phases);
        step += depth;
    }
}

#endif
