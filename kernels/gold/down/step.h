/*
 * Gold Mine swept down, one row at a time, for a line too long for short_line.h and
 * too short to repay the edges of skew.h.
 *
 * A block's outer neighbours are its arrays loaded one lane off. But such a load waits long for the
 * two stores that it straddles if they are recent, so a short line finds them by shuffles instead.
 */
#ifndef KERNELS_GOLD_DOWN_STEP_H
#define KERNELS_GOLD_DOWN_STEP_H

#include "line.h"

enum { ROW_PREFETCH_BYTES = 4096 };

/* `behind` carries from block to block what the next needs of the last phase, as it was. */
SPECIALISED void step_stored_block(struct line line, size_t block, struct block_gains gains,
                                   lanes *behind, misfits *seen, bool shuffles, bool last)
{
    lanes old[PHASES + 2], scores[PHASES];
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++)
        old[phase + 1] = lanes_load_once(vector_of(line, block, phase));
    old[0] = shuffles ? lanes_up(*behind, old[PHASES]) : *behind;
    old[PHASES + 1] = shuffles
                          ? lanes_down(old[1], last ? lanes_of(ORDERED_FLOOR)
                                                    : lanes_load(vector_of(line, block + 1, 0)))
                          : lanes_load(vector_of(line, block, 0) + 1);
    *behind = shuffles ? old[PHASES] : lanes_load(vector_of(line, block + 1, PHASES - 1) - 1);
    step_block(old, gains, scores, seen);
    UNROLL
    for (size_t phase = 0; phase < PHASES; phase++)
        lanes_store(vector_of(line, block, phase) + line.moves, scores[phase]);
}

/* Only a line that `shuffles` may move. Returns what cells_fit() takes. */
SPECIALISED misfits step_row_by_row(struct line line, struct rows rows, struct span steps,
                                    lanes flip, bool shuffles)
{
    enum { GROUP = (CACHE_LINE + BLOCK_BYTES - 1) / BLOCK_BYTES };
    const size_t last = (rows.bytes - 1) / BLOCK_BYTES;
    const size_t ahead = divide_up(ROW_PREFETCH_BYTES, rows.bytes) * rows.pitch;
    const char *last_mask = last_block_mask(rows.bytes);
    if (!shuffles)
        line.moves = 0,
        vector_of(line, 0, PHASES - 1)[-1] = *vector_of(line, last + 1, 0) = ORDERED_FLOOR;

    /* Whole blocks jut out of the last rows, so these end in a copy. */
    char copy[2 * BLOCK_BYTES];
    const size_t copied = rows.readable - min_size(rows.readable, BLOCK_BYTES);
    if ((steps.end - 1) * rows.pitch + (last + 1) * BLOCK_BYTES > rows.readable)
        memcpy(copy, rows.first + copied, rows.readable - copied);

    misfits all_seen = {0};
    for (size_t top = steps.first * rows.pitch; top < steps.end * rows.pitch; top += rows.pitch) {
        const char *cells = rows.first + top;
        lanes behind =
            shuffles ? lanes_of(ORDERED_FLOOR) : lanes_load(vector_of(line, 0, PHASES - 1) - 1);
        misfits seen = {0}; /* one for each row, or clang keeps it in memory */
        size_t block = 0;
#pragma GCC unroll 2
        for (; block + GROUP <= last; block += GROUP) {
            UNROLL
            for (size_t i = 0; i < BLOCK_BYTES; i += CACHE_LINE)
                prefetch(cells, block * BLOCK_BYTES + i + ahead);
            UNROLL
            for (size_t i = block; i < block + GROUP; i++)
                step_stored_block(line, i, load_gains(cells + i * BLOCK_BYTES, flip), &behind,
                                  &seen, shuffles, false);
        }
        UNROLL
        for (size_t i = 0; i < BLOCK_BYTES; i += CACHE_LINE)
            prefetch(cells, block * BLOCK_BYTES + i + ahead);
        if (GROUP > 1 && block < last)
            step_stored_block(line, block, load_gains(cells + block * BLOCK_BYTES, flip), &behind,
                              &seen, shuffles, false);
        const size_t tail = top + last * BLOCK_BYTES;
        const char *from =
            tail + BLOCK_BYTES <= rows.readable ? rows.first + tail : copy + (tail - copied);
        step_stored_block(line, last, mask_gains(load_gains(from, flip), last_mask), &behind, &seen,
                          shuffles, true);
        line.first += line.moves, all_seen |= seen;
    }
    return all_seen;
}

#endif
