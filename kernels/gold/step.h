/*
 * Gold Mine swept down, one row at a time and in place, for a line too long for short_line.h and
 * too short to repay the edges of skew.h. A block's outer neighbours are its arrays loaded one lane
 * off.
 */
#ifndef KERNELS_GOLD_STEP_H
#define KERNELS_GOLD_STEP_H

#include "line.h"

/* Advances one block, and returns the left neighbours of the next, as they were. */
SPECIALISED lanes step_block(struct line line, size_t block, lanes cells, lanes left, size_t phases)
{
    const lanes next_left = lanes_load(vector_of(line, block + 1, phases - 1) - 1);
    const lanes last_right = lanes_load(vector_of(line, block, 0) + 1);
    lanes old[4] = {left, lanes_load(vector_of(line, block, 0))}, scores[2];
    UNROLL
    for (size_t phase = 0; phase < phases; phase += 2) {
        old[2] = lanes_load(vector_of(line, block, phase + 1));
        old[3] = phase + 2 < phases ? lanes_load(vector_of(line, block, phase + 2)) : last_right;
        add_to_best(old, cells, scores, phase, phases);
        lanes_store(vector_of(line, block, phase), scores[0]);
        lanes_store(vector_of(line, block, phase + 1), scores[1]);
        old[0] = old[2], old[1] = old[3];
    }
    return next_left;
}

/*
 * What to prefetch during a step: STREAMS runs of memory at once, which delivers more than one
 * does. The first starts `ahead` bytes from the step's own cells, and the others `apart` from it.
 */
enum { STREAMS = 4, STREAM_LEAD_BYTES = 4096 };
struct streams {
    size_t ahead;
    size_t apart; /* 0 to prefetch nothing */
};

static inline void prefetch_streams(const char *cells, struct streams streams)
{
    if (streams.apart == 0)
        return;
    UNROLL
    for (size_t stream = 0; stream < STREAMS; stream++)
        prefetch_far(cells, streams.ahead + stream * streams.apart);
}

/* Advances the first `end` blocks, and returns the left neighbours of the next. */
SPECIALISED lanes step_blocks(struct line line, size_t end, const char *cells,
                              struct streams streams, lanes flip, size_t phases)
{
    enum { GROUP = STREAMS * CACHE_LINE / VECTOR_BYTES };
    lanes left = lanes_load(vector_of(line, 0, phases - 1) - 1);
    size_t block = 0;
    for (; block + GROUP <= end; block += GROUP, streams.ahead += CACHE_LINE) {
        prefetch_streams(cells, streams);
        UNROLL
        for (size_t i = block; i < block + GROUP; i++)
            left = step_block(line, i, lanes_load(cells + i * VECTOR_BYTES) ^ flip, left, phases);
    }
    prefetch_streams(cells, streams);
    for (; block < end; block++)
        left =
            step_block(line, block, lanes_load(cells + block * VECTOR_BYTES) ^ flip, left, phases);
    return left;
}

/* Rows are asked for in groups of STREAMS: each step takes a slice of each row of a later group. */
static inline struct streams streams_for(struct rows rows, size_t step, size_t rows_ahead)
{
    const size_t slice = step % STREAMS;
    return (struct streams){(rows_ahead - slice) * rows.pitch + slice * (rows.bytes / STREAMS),
                            rows_ahead > 0 ? rows.pitch : 0};
}

/* Prefetching costs instructions, so `cached` rows go without. */
SPECIALISED void stepped_epoch(struct line line, struct rows rows, bool cached, lanes flip,
                               size_t phases)
{
    const size_t whole = rows.bytes / VECTOR_BYTES, tail_bytes = rows.bytes % VECTOR_BYTES;
    const size_t rows_ahead = cached ? 0 : round_up(STREAM_LEAD_BYTES / rows.bytes + 1, STREAMS);
    vector_of(line, 0, phases - 1)[-1] = ORDERED_FLOOR;
    *vector_of(line, divide_up(rows.bytes, VECTOR_BYTES), 0) = ORDERED_FLOOR;

    for (size_t i = 0; i < rows.count; i++) {
        const char *cells = rows.first + i * rows.pitch;
        const lanes left =
            step_blocks(line, whole, cells, streams_for(rows, i, rows_ahead), flip, phases);
        if (tail_bytes > 0) {
            const char *tail = cells + whole * VECTOR_BYTES;
            const bool inside = i * rows.pitch + (whole + 1) * VECTOR_BYTES <= rows.readable;
            const lanes last = inside ? lanes_load(tail) : lanes_load_first(tail, tail_bytes);
            step_block(line, whole, (last ^ flip) & first_bytes(tail_bytes), left, phases);
        }
    }
}

#endif
