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
#ifndef KERNELS_GOLD_DOWN_SKEW_H
#define KERNELS_GOLD_DOWN_SKEW_H

#include "line.h"

enum {
    DEPTH = 4,
    TOGETHER =
        PHASES == 2 ? 2 : 1, /* blocks stepped side by side, since a block by itself is one chain */
};

/* How far ahead each stream is prefetched, and how far again; 0 for not again. */
struct leads {
    size_t far;
    size_t near;
};

static inline struct leads leads_for(struct cpu_traits cpu)
{
    return cpu.wide_core          ? (struct leads){3072, 1280}
           : cpu.drops_prefetches ? (struct leads){4096, 256}
                                  : (struct leads){1024, 0};
}

/* The last two phases, which the first two positions of the next block need. */
struct carry {
    lanes even;
    lanes odd;
};

SPECIALISED struct carry load_behind(lane *const *at, size_t block)
{
    return (struct carry){lanes_load(at[PHASES - 2] + block * LANES - 1),
                          lanes_load_once(at[PHASES - 1] + block * LANES - 1)};
}

SPECIALISED struct carry shuffle_behind(const lanes *scores, struct carry *carry)
{
    const struct carry before = *carry;
    *carry = (struct carry){scores[PHASES - 2], scores[PHASES - 1]};
    return (struct carry){lanes_up(before.even, carry->even), lanes_up(before.odd, carry->odd)};
}

SPECIALISED void skew_block(lanes *scores, struct carry behind, struct block_gains gains,
                            misfits *seen)
{
    lanes old[PHASES + 2];
    old[0] = behind.even, old[1] = behind.odd;
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++)
        old[phase + 2] = scores[phase];
    step_block(old, gains, scores, seen);
}

/* What a pass hands from block to block. */
struct carries {
    struct carry rows[DEPTH];
    misfits seen;
};

/* Where some blocks find their cells. Each row's lie `slant` bytes after those of the row above. */
struct block_cells {
    const char *first;
    size_t slant;
    size_t ahead; /* what to prefetch, from each row's cells */
    size_t near;
    /* At an edge, masks of the first row's bytes after the grid's start, and before its end. */
    const char *begun, *not_ended;
};

SPECIALISED void prefetch_stream(const char *here, struct block_cells cells)
{
    prefetch(here, cells.ahead);
    if (cells.near > 0)
        prefetch(here, cells.near);
}

SPECIALISED void skew_blocks(struct line line, size_t block, size_t count, struct block_cells cells,
                             bool edge, struct carries *carries, size_t depth, lanes flip)
{
    lanes scores[TOGETHER * PHASES];
    lane *at[PHASES];
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++) {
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
            UNROLL
            for (size_t k = round_up(i * BLOCK_BYTES, CACHE_LINE); k < (i + 1) * BLOCK_BYTES;
                 k += CACHE_LINE)
                prefetch_stream(from + k, cells);
            struct block_gains gains = load_gains(from + i * BLOCK_BYTES, flip);
            const size_t shift = row * CELL;
            if (edge)
                gains = mask_gains(mask_gains(gains, cells.begun - shift), cells.not_ended - shift);

            lanes *own = scores + i * PHASES;
            UNROLL
            for (size_t phase = 0; row == 0 && phase < PHASES; phase++)
                own[phase] = lanes_load(at[phase] + i * LANES);
            const struct carry behind = row > 0 ? shuffle_behind(own, &carries->rows[row])
                                        : i > 0 ? load_behind(at, i)
                                                : carries->rows[0];
            skew_block(own, behind, gains, &carries->seen);
        }
    }
    carries->rows[0] = load_behind(at, count); /* before it is overwritten */
    UNROLL
    for (size_t i = 0; i < count * PHASES; i++)
        lanes_store(at[i % PHASES] + i / PHASES * LANES, scores[i]);
}

/* A pass over some rows, the first of which has its cells `shift` bytes to the left of the line. */
struct pass {
    struct rows rows;
    size_t top; /* in bytes from rows.first */
    size_t shift;
    struct span blocks;
    size_t near;
};

/* Copies the cells of a block that juts out of the memory that may be read. */
static __attribute__((cold)) void copy_block(struct rows rows, ptrdiff_t offset, size_t slant,
                                             size_t depth, char copy[DEPTH][BLOCK_BYTES])
{
    memset(copy, 0, sizeof(char[DEPTH][BLOCK_BYTES]));
    for (size_t row = 0; row < depth; row++, offset += (ptrdiff_t)slant) {
        const int64_t first = max_i64(offset, 0);
        const int64_t end = min_i64(offset + BLOCK_BYTES, (int64_t)rows.readable);
        if (first < end)
            memcpy(copy[row] + (first - offset), rows.first + first, (size_t)(end - first));
    }
}

SPECIALISED void skew_edge_block(struct line line, const struct pass *pass, size_t block,
                                 size_t ahead, struct carries *carries, size_t depth, lanes flip)
{
    const ptrdiff_t at = (ptrdiff_t)(block * BLOCK_BYTES - pass->shift);
    const ptrdiff_t offset = (ptrdiff_t)pass->top + at;
    const ptrdiff_t from_end = at - (ptrdiff_t)pass->rows.bytes;
    char copy[DEPTH][BLOCK_BYTES];
    struct block_cells cells = {copy[0],
                                BLOCK_BYTES,
                                0,
                                pass->near,
                                window_of_ones() + min_i64(at, WINDOW - BLOCK_BYTES),
                                window_of_ones() + WINDOW + max_i64(from_end, -BLOCK_BYTES)};
    const size_t slant = pass->rows.pitch - CELL;
    if (offset >= 0 && offset + (depth - 1) * slant + BLOCK_BYTES <= pass->rows.readable)
        cells.first = pass->rows.first + offset, cells.slant = slant, cells.ahead = ahead;
    else
        copy_block(pass->rows, offset, slant, depth, copy);
    skew_blocks(line, block, 1, cells, true, carries, depth, flip);
}

/* Each stream is prefetched into the row that takes its place in a later pass. */
struct forecast {
    size_t ahead;
    size_t wraps_at; /* the block from which that is one pass further on */
    size_t wrapped;
};

static inline struct forecast forecast_for(struct span blocks, size_t pitch, size_t lead_bytes)
{
    const size_t count = blocks.end - blocks.first, lead = lead_bytes / BLOCK_BYTES;
    const size_t ahead = lead / count * DEPTH * pitch + lead % count * BLOCK_BYTES;
    return (struct forecast){ahead, blocks.end - lead % count,
                             ahead + DEPTH * pitch - count * BLOCK_BYTES};
}

SPECIALISED misfits run_pass(struct line line, const struct pass *pass, struct forecast forecast,
                             size_t depth, lanes flip)
{
    const size_t inner_first = divide_up(pass->shift + (depth - 1) * CELL, BLOCK_BYTES);
    const size_t inner_end =
        min_size((pass->rows.bytes + pass->shift) / BLOCK_BYTES, pass->blocks.end);
    struct carries carried = {.seen = (misfits){0}}, *carries = &carried;
    UNROLL
    for (size_t row = 0; row < depth; row++)
        carries->rows[row] = (struct carry){lanes_of(ORDERED_FLOOR), lanes_of(ORDERED_FLOOR)};

    size_t block = pass->blocks.first;
    carries->rows[0] = (struct carry){
        lanes_up(carries->rows[0].even, lanes_load(vector_of(line, block, PHASES - 2))),
        lanes_up(carries->rows[0].odd, lanes_load(vector_of(line, block, PHASES - 1)))};
    for (; block < inner_first; block++)
        skew_edge_block(line, pass, block, forecast.ahead, carries, depth, flip);
    struct block_cells cells = {pass->rows.first + (pass->top + block * BLOCK_BYTES - pass->shift),
                                pass->rows.pitch - CELL,
                                forecast.ahead,
                                pass->near,
                                NULL,
                                NULL};
    struct line here = {vector_of(line, block, 0), line.pitch, 0};
    for (size_t end = min_size(forecast.wraps_at, inner_end);; end = inner_end) {
        const size_t count = (end - min_size(block, end)) / TOGETHER * TOGETHER;
        const char *const stop = cells.first + count * BLOCK_BYTES;
        for (; cells.first != stop; cells.first += TOGETHER * BLOCK_BYTES) {
            skew_blocks(here, 0, TOGETHER, cells, false, carries, depth, flip);
            here.first += TOGETHER * LANES;
        }
        block += count;
        if (end == inner_end)
            break;
        cells.ahead = forecast.wrapped;
    }
    for (; block < pass->blocks.end; block++)
        skew_edge_block(line, pass, block, cells.ahead, carries, depth, flip);
    return carried.seen;
}

/*
 * Takes the line through some steps of an epoch, each of which leaves every place one position
 * further on. Only the places `wanted` at the epoch's end, and those that can reach them, come out
 * right. Returns what cells_fit() takes.
 */
SPECIALISED misfits step_skewed(struct line line, struct rows rows, struct span steps,
                                struct span wanted, lanes flip, struct leads leads)
{
    const size_t width = rows.bytes / CELL;
    const struct span all = blocks_of((struct span){0, width});
    if (steps.first == 0)
        clear_blocks(line, (struct span){all.end, divide_up(width + rows.count, BLOCK_PLACES)});
    const struct forecast forecast = forecast_for(all, rows.pitch, leads.far);

    misfits seen = {0};
    for (size_t step = steps.first; step < steps.end;) {
        const size_t depth = steps.end - step >= DEPTH ? DEPTH : 1, reach = rows.count - step;
        const struct span positions = {wanted.first - min_size(wanted.first, reach) + step,
                                       min_size(wanted.end + rows.count, width + step + depth)};
        const struct pass pass = {rows, step * rows.pitch, (step + 1) * CELL, blocks_of(positions),
                                  leads.near};
        const struct forecast now = {forecast.ahead, forecast.wraps_at + step / BLOCK_PLACES,
                                     forecast.wrapped};
        seen |= depth == DEPTH ? run_pass(line, &pass, now, DEPTH, flip)
                               : run_pass(line, &pass, now, 1, flip);
        step += depth;
    }
    return seen;
}

#endif
