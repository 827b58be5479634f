/*
 * Gold Mine swept down in 8-bit lanes, for a short line of small cells, such as digits. The line
 * stays in registers, and the cells need no unpacking: a vector of them costs half the operations.
 *
 * A lane holds its score less a base, and additions stop at 255. Cells are never negative, and
 * taking the lesser of a number and 255 commutes with minima, maxima and such additions. So a lane
 * is always the lesser of its true value and 255, and a line with no 255 in it is exact. That is
 * tested after each epoch, whose length is only a guess. If the test fails, 16-bit lanes do the
 * epoch again, and the rest.
 */
#include "simd/lanes.h"
#include "vector.h"

enum {
    MOST_VECTORS = BYTE_LINE / VECTOR_BYTES,
    SHORTEST_EPOCH = 6, /* below this the tests cost more than the lanes save */
    PREFETCH_BYTES = 3072,
};

struct byte_line {
    lanes scores[MOST_VECTORS];
    lanes on_grid; /* of the last vector */
};

SPECIALISED lanes better(lanes a, lanes b, bool smallest)
{
    return smallest ? bytes_min(a, b) : bytes_max(a, b);
}

/* Places off the grid hold the worst score. */
SPECIALISED void step(struct byte_line *line, const uint8_t *cells, size_t vectors, bool smallest)
{
    const lanes worst = lanes_of(smallest ? UINT8_MAX : 0);
    lanes before = worst;
    UNROLL
    for (size_t i = 0; i < vectors; i++) {
        const lanes here = line->scores[i], after = i + 1 < vectors ? line->scores[i + 1] : worst;
        const lanes best = better(better(here, lanes_up(before, here), smallest),
                                  lanes_down(here, after), smallest);
        line->scores[i] = bytes_add_saturating(best, lanes_load(cells + i * VECTOR_BYTES));
        before = here;
    }
    lanes *last = &line->scores[vectors - 1];
    *last = smallest ? *last | ~line->on_grid : *last & line->on_grid;
}

SPECIALISED void run_epoch(struct byte_line *line, const struct gold_tile *tile, size_t first,
                           size_t end, size_t ahead, size_t vectors, bool smallest)
{
    const lode_grid *grid = &tile->mine.grid;
    const size_t stride = grid->stride, readable = (grid->rows - 1) * stride + grid->cols;
    const uint8_t *cells = grid->cells;
    /* Past the grid lies the next one, or nothing: there each prefetch could cost a page walk. */
    if (end * stride + ahead > readable)
        ahead = tile->next ? ahead + ((uintptr_t)tile->next - (uintptr_t)cells - readable) : 0;

    /* Whole vectors would jut out of the last rows, so those come from a copy. */
    const size_t jutting = readable - min_size(readable, vectors * VECTOR_BYTES);
    uint8_t copy[2 * BYTE_LINE];
    if (end * stride > jutting)
        memcpy(copy, cells + jutting, readable - jutting);

    for (size_t offset = first * stride; offset < end * stride; offset += stride) {
        const uint8_t *row = cells + offset;
        UNROLL
        for (size_t i = 0; i < vectors * VECTOR_BYTES; i += CACHE_LINE)
            prefetch(row, ahead + i);
        if (__builtin_expect(offset >= jutting, 0))
            row = copy + (offset - jutting);
        step(line, row, vectors, smallest);
    }
}

/* Returns how many steps it took. `kept` has the line, and keeps it while an epoch is in doubt. */
SPECIALISED size_t run_epochs(const struct gold_tile *tile, uint8_t *kept, int64_t *base,
                              unsigned spread, unsigned rise, size_t vectors, bool smallest)
{
    const size_t steps = tile->mine.grid.rows, width = tile->mine.grid.cols;
    const size_t ahead = divide_up(PREFETCH_BYTES, width) * tile->mine.grid.stride;
    struct byte_line line = {.on_grid = first_bytes(width - (vectors - 1) * VECTOR_BYTES)};
    UNROLL
    for (size_t i = 0; i < vectors; i++)
        line.scores[i] = lanes_load(kept + i * VECTOR_BYTES);

    size_t done = 0;
    for (size_t epoch;
         done < steps && (epoch = (UINT8_MAX - 1 - spread) / rise) >= SHORTEST_EPOCH;) {
        const size_t end = min_size(done + epoch, steps);
        run_epoch(&line, tile, done, end, ahead, vectors, smallest);
        lanes highs = line.scores[vectors - 1] & line.on_grid;
        lanes lows = line.scores[vectors - 1] | ~line.on_grid;
        UNROLL
        for (size_t i = 0; i + 1 < vectors; i++)
            highs = bytes_max(highs, line.scores[i]), lows = bytes_min(lows, line.scores[i]);
        const uint8_t highest = bytes_highest(highs), lowest = (uint8_t)~bytes_highest(~lows);
        if (highest == UINT8_MAX)
            break;
        UNROLL
        for (size_t i = 0; i < vectors; i++) {
            line.scores[i] -= lanes_of(lowest) & (i + 1 < vectors ? lanes_of(-1) : line.on_grid);
            lanes_store(kept + i * VECTOR_BYTES, line.scores[i]);
        }
        *base += lowest;
        spread = highest - lowest;
        done = end;
    }
    return done;
}

/* A guess at the largest cell, from the first row, and at least 1. */
static unsigned guess_rise(const lode_grid *grid)
{
    const uint8_t *cells = grid->cells;
    lanes highest = lanes_of(1);
    size_t i = 0;
    for (; i + VECTOR_BYTES <= grid->cols; i += VECTOR_BYTES)
        highest = bytes_max(highest, lanes_load(cells + i));
    if ((grid->rows - 1) * grid->stride + grid->cols >= i + VECTOR_BYTES)
        highest = bytes_max(highest, lanes_load(cells + i) & first_bytes(grid->cols - i));
    return bytes_highest(highest) + (grid->cols < 32); /* a few cells may well miss the largest */
}

enum lanes_result FOR_LANES(gold_down)(struct gold_tile *tile, void *memory, int64_t *best)
{
    const size_t width = tile->mine.grid.cols, steps = tile->mine.grid.rows;
    const bool smallest = tile->mine.smallest;
    const int64_t *before = tile->before;
    int64_t base = before ? before[0] : 0, most = base;
    for (size_t i = 0; before && i < width; i++)
        base = min_i64(base, before[i]), most = max_i64(most, before[i]);
    const unsigned rise = guess_rise(&tile->mine.grid);
    if (most - base >= UINT8_MAX - SHORTEST_EPOCH * (int64_t)rise)
        return LANES_TOO_NARROW;

    uint8_t *kept = memory;
    for (size_t i = 0; i < width; i += VECTOR_BYTES)
        lanes_store(kept + i,
                    smallest ? ~first_bytes(min_size(width - i, VECTOR_BYTES)) : lanes_of(0));
    for (size_t i = 0; before && i < width; i++)
        kept[i] = (uint8_t)(before[i] - base);
    size_t done = 0;
    UNROLL
    for (size_t vectors = 1; vectors <= MOST_VECTORS; vectors++)
        if (divide_up(width, VECTOR_BYTES) == vectors)
            done = smallest ? run_epochs(tile, kept, &base, most - base, rise, vectors, true)
                            : run_epochs(tile, kept, &base, most - base, rise, vectors, false);

    if (done < steps) {
        int64_t *line = tile->scratch;
        for (size_t i = 0; i < width; i++)
            line[i] = base + kept[i];
        tile->before = line;
        tile->mine = mine_part(&tile->mine, done, 0, steps - done, width);
        return LANES_TOO_NARROW;
    }
    lanes highest = lanes_of(0); /* the lowest is 0 */
    for (size_t i = 0; !smallest && i < width; i += VECTOR_BYTES)
        highest = bytes_max(highest, lanes_load(kept + i));
    *best = base + bytes_highest(highest);
    for (size_t i = 0; tile->after && i < tile->kept; i++)
        tile->after[i] = base + kept[tile->keep_from + i];
    return LANES_FINISHED;
}
