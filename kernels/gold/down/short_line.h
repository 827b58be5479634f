/*
 * Gold Mine swept down, on a line so short that it stays in registers. A block's outer neighbours
 * come from shuffles.
 */
#ifndef KERNELS_GOLD_DOWN_SHORT_LINE_H
#define KERNELS_GOLD_DOWN_SHORT_LINE_H

#include "line.h"
#include "short_rows.h"

enum {
    MOST_SHORT_BLOCKS = VECTOR_BITS == 512 ? 12
                        : CHECKS_CELLS     ? 4
                                           : 6,
    SHORT_LINE_PREFETCH_BYTES = 2048
};

SPECIALISED void short_line_step(lanes line[][PHASES], const char *cells, const char *last_mask,
                                 lanes flip, misfits *seen, size_t blocks)
{
    const lanes floor = lanes_of(ORDERED_FLOOR);
    lanes before = floor;
    UNROLL
    for (size_t i = 0; i < blocks; i++) {
        const struct block_gains gains = load_gains(cells + i * BLOCK_BYTES, flip);
        const lanes even = line[i][0], odd = line[i][1];
        const lanes old[PHASES + 2] = {lanes_up(before, odd), even, odd,
                                       lanes_down(even, i + 1 < blocks ? line[i + 1][0] : floor)};
        step_block(old, i + 1 < blocks ? gains : mask_gains(gains, last_mask), line[i], seen);
        before = odd;
    }
}

SPECIALISED void store_line(lanes line[][PHASES], struct line to, size_t blocks)
{
    UNROLL
    for (size_t i = 0; i < blocks * PHASES; i++)
        lanes_store(vector_of(to, i / PHASES, i % PHASES), line[i / PHASES][i % PHASES]);
}

SPECIALISED misfits short_line_steps(struct line stored, struct rows rows, struct span steps,
                                     lanes flip, size_t blocks)
{
    char copy[2 * MOST_SHORT_BLOCKS * BLOCK_BYTES];
    lanes line[MOST_SHORT_BLOCKS][PHASES];
    misfits seen = {0};
    UNROLL
    for (size_t i = 0; i < blocks * PHASES; i++)
        line[i / PHASES][i % PHASES] = lanes_load_once(vector_of(stored, i / PHASES, i % PHASES));

    const size_t ahead = divide_up(SHORT_LINE_PREFETCH_BYTES, rows.bytes) * rows.pitch;
    const struct short_rows source = {rows.first, rows.readable, blocks * BLOCK_BYTES,
                                      ahead,      rows.next,     copy};
    const char *last_mask = last_block_mask(rows.bytes);
    for (size_t offset = steps.first * rows.pitch, end = steps.end * rows.pitch; offset < end;) {
        const struct row_range range = range_from(source, offset);
        for (const size_t stop = min_size(range.end, end); offset < stop; offset += rows.pitch) {
            UNROLL
            for (size_t i = 0; i < source.bytes; i += CACHE_LINE)
                prefetch(range.prefetched, offset + i);
            short_line_step(line, bytes_on(range.cells, offset), last_mask, flip, &seen, blocks);
            if (stored.moves > 0)
                stored.first += stored.moves, store_line(line, stored, blocks);
        }
    }
    store_line(line, stored, blocks);
    return seen;
}

/* For a line of two phases and at most MOST_SHORT_BLOCKS. Returns what cells_fit() takes. */
SPECIALISED misfits step_in_registers(struct line line, struct rows rows, struct span steps,
                                      lanes flip)
{
    misfits seen = {0};
    WITH_CONSTANT(blocks, divide_up(rows.bytes, BLOCK_BYTES), MOST_SHORT_BLOCKS,
                  seen = short_line_steps(line, rows, steps, flip, blocks));
    return seen;
}

#endif
