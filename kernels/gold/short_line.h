/*
 * Gold Mine on a line so short that it stays in registers.
 *
 * On such a line skew.h would be all edges. Here nothing drifts, and the neighbours on both sides
 * come from shuffles. Each 16-byte piece of the registers takes its own stretch of the line, so
 * only two shuffles a step cross between pieces. With three vectors of two pieces:
 *
 *     vector 0   | bytes  0-15 | bytes 48-63 |
 *     vector 1   | bytes 16-31 | bytes 64-79 |
 *     vector 2   | bytes 32-47 | bytes 80-95 |
 */
#ifndef KERNELS_GOLD_SHORT_LINE_H
#define KERNELS_GOLD_SHORT_LINE_H

#include "leg.h"
#include "line.h"

enum { MOST_VECTORS = 6, SHORT_LINE_PREFETCH_BYTES = 2048 };

struct short_line {
    lanes even[MOST_VECTORS];
    lanes odd[MOST_VECTORS];
    lanes on_grid[MOST_VECTORS];
};

SPECIALISED lanes load_stretches(const void *line, size_t index, size_t vectors)
{
    const char *first = (const char *)line + index * PIECE_BYTES;
    return vectors == 1 ? lanes_load(first) : pieces_load(first, vectors * PIECE_BYTES);
}

SPECIALISED void short_line_step(struct short_line *line, const char *cells, lanes flip,
                                 size_t vectors)
{
    const lanes floor = lanes_of(ORDERED_FLOOR), after_last = pieces_down(line->even[0], floor);
    lanes before = pieces_up(floor, line->odd[vectors - 1]);
    UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const lanes gains = (load_stretches(cells, i, vectors) ^ flip) & line->on_grid[i];
        const lanes even = line->even[i], odd = line->odd[i];
        const lanes right = pieces_pull(even, i + 1 < vectors ? line->even[i + 1] : after_last);
        lanes scores[2];
        add_to_best((lanes[]){pieces_push(before, odd), even, odd, right}, gains, scores, 0, 2);
        line->even[i] = scores[0], line->odd[i] = scores[1];
        before = odd;
    }
}

SPECIALISED void short_line_steps(struct line stored, struct rows rows, lanes flip, size_t vectors)
{
    char copy[2 * MOST_VECTORS * VECTOR_BYTES], masks[MOST_VECTORS * VECTOR_BYTES];
    UNROLL
    for (size_t i = 0; i < vectors; i++)
        lanes_store(masks + i * VECTOR_BYTES,
                    first_bytes(min_size(rows.bytes - i * VECTOR_BYTES, VECTOR_BYTES)));
    struct short_line line;
    UNROLL
    for (size_t i = 0; i < vectors; i++) {
        line.even[i] = load_stretches(stored.first, i, vectors);
        line.odd[i] = load_stretches(stored.first + stored.pitch, i, vectors);
        line.on_grid[i] = load_stretches(masks, i, vectors);
    }

    const size_t ahead = divide_up(SHORT_LINE_PREFETCH_BYTES, rows.bytes) * rows.pitch;
    const struct route route = {rows.first, rows.readable, vectors * VECTOR_BYTES,
                                ahead,      rows.next,     copy};
    for (size_t offset = 0, end = rows.count * rows.pitch; offset < end;) {
        const struct leg leg = leg_from(route, offset);
        for (const size_t stop = min_size(leg.end, end); offset < stop; offset += rows.pitch) {
            UNROLL
            for (size_t i = 0; i < route.bytes; i += CACHE_LINE)
                prefetch(leg.prefetched, offset + i);
            short_line_step(&line, bytes_on(leg.cells, offset), flip, vectors);
        }
    }

    UNROLL
    for (size_t i = 0; i < vectors; i++) {
        char *even = (char *)stored.first + i * PIECE_BYTES;
        pieces_store(even, vectors * PIECE_BYTES, line.even[i]);
        pieces_store(even + stored.pitch * sizeof(lane), vectors * PIECE_BYTES, line.odd[i]);
    }
}

/* For a line of two phases whose rows fill at most MOST_VECTORS vectors. */
static __attribute__((noinline)) void short_line_epoch(struct line line, const struct rows *rows,
                                                       bool smallest)
{
    UNROLL
    for (size_t vectors = 1; vectors <= MOST_VECTORS; vectors++)
        if (divide_up(rows->bytes, VECTOR_BYTES) == vectors)
            short_line_steps(line, *rows, flip_of(smallest, 2), vectors);
}

#endif
