/*
 * Gold Mine swept down in 8-bit lanes, for a short line of small cells, such as digits. The line
 * stays in registers, and the cells need no unpacking: a vector of them costs half the operations.
 *
 * A lane holds its score less a base, and additions stop at 255. Cells are never negative, and
 * taking the lesser of a number and 255 commutes with minima, maxima and such additions. So a lane
 * is always the lesser of its true value and 255, and a line with no 255 in it is exact. That is
 * tested after each epoch, whose length is only a guess. If the test fails, 16-bit lanes do the
 * epoch again, and the rest.
 *
 * Each step waits for the last, and a line of a few vectors has little to do meanwhile. So if only
 * the best score is wanted, a second line goes up from the last row. Where the two meet, its scores
 * serve the first as one more row of cells.
 */
#include "gold/vector.h"
#include "short_rows.h"

enum {
    MOST_VECTORS = BYTE_LINE / VECTOR_BYTES,
    MOST_VECTORS_BOTH_WAYS = 4,
    ONE_WAY_BYTES = 65, /* on a shorter line that goes one way, short_line.h is faster */
    SHORTEST_EPOCH = 6, /* below this the tests cost more than the lanes save */
    PREFETCH_BYTES = 3072,
    SMALL_GRID_BYTES = 16 << 10, /* two fit the first cache level */
};

struct byte_line {
    lanes scores[MOST_VECTORS];
    int64_t base;
    unsigned spread;
};

/* How the lines are stepped. All but `on_grid`, which masks the last vector, are constants. */
struct manner {
    size_t vectors;
    size_t ways;
    bool smallest;
    lanes on_grid;
};

SPECIALISED lanes better(lanes a, lanes b, bool smallest)
{
    return smallest ? bytes_min(a, b) : bytes_max(a, b);
}

/* Puts the worst byte in the places of the index-th vector that are off the grid. */
SPECIALISED lanes mask_margin(lanes bytes, size_t index, struct manner manner)
{
    if (index + 1 < manner.vectors)
        return bytes;
    return manner.smallest ? bytes | ~manner.on_grid : bytes & manner.on_grid;
}

SPECIALISED void step(struct byte_line *line, const char *cells, struct manner manner)
{
    const lanes worst = lanes_of(manner.smallest ? UINT8_MAX : 0);
    lanes before = worst;
    UNROLL
    for (size_t i = 0; i < manner.vectors; i++) {
        const lanes here = line->scores[i];
        const lanes after = i + 1 < manner.vectors ? line->scores[i + 1] : worst;
        const lanes best = better(better(here, lanes_up(before, here), manner.smallest),
                                  lanes_down(here, after), manner.smallest);
        line->scores[i] = bytes_add_saturating(
            best, mask_margin(lanes_load(cells + i * VECTOR_BYTES), i, manner));
        before = here;
    }
}

/* Takes the lowest score off the line, and adds it to the base. False if the line is not exact. */
SPECIALISED bool rebase(struct byte_line *line, struct manner manner)
{
    const lanes last = line->scores[manner.vectors - 1];
    lanes highs = last & manner.on_grid, lows = last | ~manner.on_grid;
    UNROLL
    for (size_t i = 0; i + 1 < manner.vectors; i++)
        highs = bytes_max(highs, line->scores[i]), lows = bytes_min(lows, line->scores[i]);
    const uint8_t highest = bytes_highest(highs), lowest = (uint8_t)~bytes_highest(~lows);
    UNROLL
    for (size_t i = 0; i < manner.vectors; i++)
        line->scores[i] = mask_margin(line->scores[i] - lanes_of(lowest), i, manner);
    line->base += lowest;
    line->spread = highest - lowest;
    return highest < UINT8_MAX;
}

SPECIALISED void store_line(const struct byte_line *line, void *bytes, struct manner manner)
{
    UNROLL
    for (size_t i = 0; i < manner.vectors; i++)
        lanes_store((char *)bytes + i * VECTOR_BYTES, line->scores[i]);
}

SPECIALISED void prefetch_row(const void *row, size_t offset, struct manner manner)
{
    UNROLL
    for (size_t i = 0; i < manner.vectors * VECTOR_BYTES; i += CACHE_LINE)
        prefetch(row, offset + i);
}

SPECIALISED void run_one_way(struct byte_line *line, struct short_rows rows, size_t stride,
                             size_t first, size_t end, struct manner manner)
{
    for (size_t offset = first * stride; offset < end * stride;) {
        const struct row_range range = range_from(rows, offset);
        for (const size_t stop = min_size(range.end, end * stride); offset < stop;
             offset += stride) {
            prefetch_row(range.prefetched, offset, manner);
            step(line, bytes_on(range.cells, offset), manner);
        }
    }
}

/*
 * Each line prefetches its own way. But memory is slow to start on a short run that goes backwards,
 * so if there is a next grid, the two ask instead for all of that, in order.
 */
SPECIALISED void run_both_ways(struct byte_line lines[2], struct short_rows rows, size_t stride,
                               size_t last, size_t first, size_t end, struct manner manner)
{
    const size_t ahead = 2 * end * stride + rows.ahead < last ? rows.ahead : 0;
    const void *upper = rows.next ? rows.next : rows.first + ahead;
    const void *lower = rows.next ? bytes_on(rows.next, stride) : rows.first + (last - ahead);
    const size_t upper_pace = rows.next ? 2 : 1, lower_pace = rows.next ? 2 : (size_t)-1;
    for (size_t offset = first * stride; offset < end * stride;) {
        const bool juts = last - offset + rows.bytes > rows.readable;
        const void *upward_cells = juts ? range_from(rows, last).cells : rows.first;
        const size_t stop =
            juts ? min_size(last + rows.bytes - rows.readable, end * stride) : end * stride;
        for (; offset < stop; offset += stride) {
            prefetch_row(upper, upper_pace * offset, manner);
            prefetch_row(lower, lower_pace * offset, manner);
            step(&lines[0], rows.first + offset, manner);
            step(&lines[1], bytes_on(upward_cells, last - offset), manner);
        }
    }
}

/* The line as it stood after the last epoch that proved exact. */
struct kept_line {
    uint8_t *scores;
    int64_t base;
    unsigned spread;
};

/* Returns how many steps it took. */
SPECIALISED size_t run_epochs(const struct gold_tile *tile, struct kept_line *kept, unsigned rise,
                              struct manner manner)
{
    const lode_grid *grid = &tile->mine.grid;
    const size_t steps = grid->rows / manner.ways, bytes = manner.vectors * VECTOR_BYTES;
    const size_t stride = grid->stride, last = (grid->rows - 1) * stride;
    char copy[2 * BYTE_LINE];
    const struct short_rows rows = {grid->cells, last + grid->cols,
                                    bytes,       divide_up(PREFETCH_BYTES, grid->cols) * stride,
                                    tile->next,  copy};

    manner.on_grid = first_bytes(grid->cols + VECTOR_BYTES - bytes);
    struct byte_line lines[2];
    lines[0].base = kept->base, lines[0].spread = kept->spread;
    lines[1].base = 0, lines[1].spread = 0;
    UNROLL
    for (size_t i = 0; i < manner.vectors; i++) {
        lines[0].scores[i] = mask_margin(lanes_load(kept->scores + i * VECTOR_BYTES), i, manner);
        lines[1].scores[i] = mask_margin(lanes_of(0), i, manner);
    }

    for (size_t done = 0, end; done < steps; done = end) {
        const unsigned spread =
            lines[0].spread > lines[1].spread ? lines[0].spread : lines[1].spread;
        const size_t epoch = (UINT8_MAX - 1 - spread) / rise;
        if (epoch < SHORTEST_EPOCH)
            return done;
        end = min_size(done + epoch, steps);
        if (manner.ways == 1)
            run_one_way(lines, rows, stride, done, end, manner);
        else
            run_both_ways(lines, rows, stride, last, done, end, manner);
        if (!rebase(&lines[0], manner) || (manner.ways == 2 && !rebase(&lines[1], manner)))
            return done;
        store_line(&lines[0], kept->scores, manner);
        kept->base = lines[0].base;
    }
    if (manner.ways == 1)
        return steps;

    if (grid->rows % 2 == 1)
        step(&lines[0], rows.first + steps * stride, manner);
    store_line(&lines[1], copy, manner);
    step(&lines[0], copy, manner);
    if (!rebase(&lines[0], manner))
        return steps;
    store_line(&lines[0], kept->scores, manner);
    kept->base = lines[0].base + lines[1].base;
    return grid->rows;
}

SPECIALISED size_t run_goal(const struct gold_tile *tile, struct kept_line *kept, unsigned rise,
                            size_t vectors, size_t ways)
{
    return tile->mine.smallest
               ? run_epochs(tile, kept, rise, (struct manner){vectors, ways, true, {0}})
               : run_epochs(tile, kept, rise, (struct manner){vectors, ways, false, {0}});
}

static size_t run_ways(const struct gold_tile *tile, struct kept_line *kept, unsigned rise,
                       bool both_ways)
{
    const size_t count = divide_up(tile->mine.grid.cols, VECTOR_BYTES);
    size_t done = 0;
    if (both_ways)
        WITH_CONSTANT(vectors, count, MOST_VECTORS_BOTH_WAYS,
                      done = run_goal(tile, kept, rise, vectors, 2));
    else
        WITH_CONSTANT(vectors, count, MOST_VECTORS, done = run_goal(tile, kept, rise, vectors, 1));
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

enum lanes_result FOR_ISA(gold_bytes)(struct gold_tile *tile, void *memory, int64_t *best)
{
    const size_t width = tile->mine.grid.cols, steps = tile->mine.grid.rows;
    /* Only the upward line may meet rows whose vectors would overrun the grid. */
    const bool both_ways = !tile->after && steps / 2 * width >= VECTOR_BYTES &&
                           width <= MOST_VECTORS_BOTH_WAYS * VECTOR_BYTES &&
                           (!tile->next || steps * tile->mine.grid.stride <= SMALL_GRID_BYTES);
    if (!both_ways && width < ONE_WAY_BYTES)
        return LANES_TOO_NARROW;
    const int64_t *before = tile->before;
    int64_t least = before ? before[0] : 0, most = least;
    for (size_t i = 0; before && i < width; i++)
        least = min_i64(least, before[i]), most = max_i64(most, before[i]);
    const unsigned rise = guess_rise(&tile->mine.grid);
    if (most - least >= UINT8_MAX - SHORTEST_EPOCH * (int64_t)rise)
        return LANES_TOO_NARROW;

    uint8_t *scores = memory;
    for (size_t i = 0; i < width; i += VECTOR_BYTES)
        lanes_store(scores + i, lanes_of(0));
    for (size_t i = 0; before && i < width; i++)
        scores[i] = (uint8_t)(before[i] - least);
    struct kept_line kept = {scores, least, (unsigned)(most - least)};
    const size_t done = run_ways(tile, &kept, rise, both_ways);

    if (done < steps) {
        int64_t *line = tile->scratch;
        for (size_t i = 0; i < width; i++)
            line[i] = kept.base + scores[i];
        tile->before = line;
        tile->mine = mine_part(&tile->mine, done, 0, steps - done, width);
        return LANES_TOO_NARROW;
    }
    lanes highest = lanes_of(0); /* the lowest is 0 */
    for (size_t i = 0; !tile->mine.smallest && i < width; i += VECTOR_BYTES)
        highest = bytes_max(highest, lanes_load(scores + i));
    *best = kept.base + bytes_highest(highest);
    for (size_t i = 0; tile->after && i < tile->kept; i++)
        tile->after[i] = kept.base + scores[tile->keep_from + i];
    return LANES_FINISHED;
}
