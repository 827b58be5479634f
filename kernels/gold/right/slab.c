/*
 * A Gold Mine tile swept right, over row-major cells, one slab at a time. The line lies in the
 * stripes of stripes.h, transpose.h fills the slab to match, and one pass over the line takes two
 * steps. A thin grid leaves lanes to spare, and several stretches of it then share them.
 */
#include "transpose.h"

/* ---- Stepping ---- */

/* The lanes that have a neighbour of the same game before them, and after. */
struct joins {
    lane_mask before;
    lane_mask after;
};

static inline struct joins joins_for(size_t share)
{
    const lanes within = lanes_counting() & (unsigned_lane)(share - 1);
    return (struct joins){lanes_greater(within, lanes_of(0)),
                          lanes_greater(lanes_of((int64_t)share - 1), within)};
}

/* The rows before those of the first vector, and after those of the last. */
static inline lanes rows_before(lanes last, struct joins joins)
{
    return lanes_select(joins.before, lanes_up(last, last), lanes_of(ORDERED_FLOOR));
}

static inline lanes rows_after(lanes first, struct joins joins)
{
    return lanes_select(joins.after, lanes_down(first, first), lanes_of(ORDERED_FLOOR));
}

static inline lanes best_of(lanes a, lanes b, lanes c)
{
    return lanes_max_ordered(lanes_max_ordered(a, b), c);
}

SPECIALISED void one_step(lanes *line, size_t count, struct joins joins, const lanes *cells,
                          size_t phase)
{
    const lanes after = rows_after(line[0], joins);
    lanes before = rows_before(line[count - 1], joins);
    for (size_t i = 0; i < count; i++) {
        const lanes here = line[i];
        line[i] = lanes_sum(best_of(before, here, i + 1 < count ? line[i + 1] : after),
                            gains_of(cells[i * SLAB_PITCH], phase));
        before = here;
    }
}

/* The gains of the index-th vector, for one of two steps from `phase` on. */
SPECIALISED lanes gains_at(const lanes *cells, size_t index, size_t phase, size_t step)
{
    return gains_of(cells[index * SLAB_PITCH + (phase + step) / PACKED], (phase + step) % PACKED);
}

/*
 * The second step follows one vector behind the first, whose `middle` scores stay in registers.
 * Vectors go in pairs, which share the maximum of the two. Each pair prefetches its share of the
 * `rows`, unless `ahead` is 0.
 */
SPECIALISED void two_steps(lanes *restrict line, size_t count, struct joins joins,
                           const lanes *restrict cells, size_t phase, const char *const *rows,
                           size_t ahead)
{
    enum { ROWS_IN_FOUR = 16 * LANES / SLAB_STEPS };
    const size_t last = count - 1;
    lanes even = line[0], odd = line[1];
    const lanes first_middle =
        lanes_sum(best_of(even, odd, rows_before(line[last], joins)), gains_at(cells, 0, phase, 0));
    const lanes last_middle =
        lanes_sum(best_of(line[last - 1], line[last], rows_after(even, joins)),
                  gains_at(cells, last, phase, 0));
    lanes before = rows_before(last_middle, joins), middle = first_middle;
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i += 2) {
        if (ahead)
            prefetch_rows(rows + i / 2 * ROWS_IN_FOUR / 4, divide_up(ROWS_IN_FOUR, 4), ahead);
        if (i + 2 == count)
            break;
        const lanes next_even = line[i + 2], next_odd = line[i + 3];
        const lanes old_pair = lanes_max_ordered(odd, next_even);
        const lanes odd_middle =
            lanes_sum(lanes_max_ordered(old_pair, even), gains_at(cells, i + 1, phase, 0));
        const lanes next_middle =
            lanes_sum(lanes_max_ordered(old_pair, next_odd), gains_at(cells, i + 2, phase, 0));
        const lanes pair = lanes_max_ordered(middle, odd_middle);
        line[i] = lanes_sum(lanes_max_ordered(pair, before), gains_at(cells, i, phase, 1));
        line[i + 1] =
            lanes_sum(lanes_max_ordered(pair, next_middle), gains_at(cells, i + 1, phase, 1));
        before = odd_middle, middle = next_middle;
        even = next_even, odd = next_odd;
    }
    line[last - 1] =
        lanes_sum(best_of(middle, last_middle, before), gains_at(cells, last - 1, phase, 1));
    line[last] = lanes_sum(best_of(middle, last_middle, rows_after(first_middle, joins)),
                           gains_at(cells, last, phase, 1));
}

/* From step `first`, which is a multiple of PACKED and of 2, up to `end` or one less. */
SPECIALISED void step_pairs(lanes *line, size_t count, struct joins joins, struct slab slab,
                            size_t first, size_t end)
{
    enum { TOGETHER = PACKED > 2 ? PACKED : 2 }; /* steps, so that each phase is a constant */
    for (size_t step = first; step + 2 <= end; step += TOGETHER) {
        UNROLL
        for (size_t phase = 0; phase < TOGETHER; phase += 2)
            if (step + phase + 2 <= end)
                two_steps(line, count, joins, slab.cells + step / PACKED, phase,
                          slab.rows + (step + phase) * count * LANES / SLAB_STEPS, slab.ahead);
    }
}

/* A line of up to this many vectors stays in registers. */
enum { SHORT_LINE = VECTOR_BITS == 512 ? 16 : 8 };

SPECIALISED void step_short_line(lanes *stored, size_t count, struct joins joins, struct slab slab,
                                 size_t first, size_t end)
{
    lanes line[SHORT_LINE];
    UNROLL
    for (size_t i = 0; i < count; i++)
        line[i] = lanes_load_once(stored + i);
    step_pairs(line, count, joins, slab, first, end);
    UNROLL
    for (size_t i = 0; i < count; i++)
        stored[i] = line[i];
}

static __attribute__((noinline)) void step_slab(const struct stripes *stripes,
                                                const struct slab *filled, size_t first, size_t end)
{
    struct slab slab = *filled;
    lanes *stored = stripes->line;
    const size_t count = stripes->count;
    const struct joins joins = joins_for(stripes->share);
    if ((count > SHORT_LINE || PACKED > 2) && slab.ahead)
        step_pairs(stored, count, joins, slab, first, end);
    else if (count > SHORT_LINE || PACKED > 2)
        step_pairs(stored, count, joins, (struct slab){slab.cells, count, slab.rows, 0}, first,
                   end);
    WITH_CONSTANT(pairs, count / 2, PACKED <= 2 ? SHORT_LINE / 2 : 0,
                  step_short_line(stored, 2 * pairs, joins, slab, first, end));
    if (end % 2 == 1)
        one_step(stored, count, joins, slab.cells + (end - 1) / PACKED, (end - 1) % PACKED);
}

/* ---- Sweeping ---- */

/* A tile needs no prefetching if it fits the second cache level, or if its stripes are streams. */
enum { CACHED_BYTES = 1 << 20, STREAMED_ROW_BYTES = 512 };

/* Vectors go in pairs. Rows that lay a power of two apart would share a few sets of the cache. */
SPECIALISED void lay_out(struct stripes *stripes, const lode_grid *grid, size_t share, void *memory)
{
    const size_t count = round_up(divide_up(grid->rows, share), 2), stride = grid->stride * CELL;
    const bool set_conflicts = count >= 8 && (count * stride + 16) % (PAGE / 4) <= 32 &&
                               (2 * stride + 16) % (PAGE / 4) > 32 && share == LANES;
    stripes->line = memory, stripes->width = grid->rows, stripes->share = share;
    stripes->count = count + (set_conflicts ? 2 : 0);
}

SPECIALISED void save_line(const struct stripes *stripes,
                           const struct gold_checkpoints *checkpoints, size_t step)
{
    lanes *saved = checkpoint_before(checkpoints, step, sizeof(lane));
    for (size_t i = 0; i < stripes->count; i++)
        saved[i] = lanes_load_once(stripes->line + i);
}

/* Returns how many steps the lanes held. */
SPECIALISED size_t sweep(struct stripes *stripes, const struct mine *mine, const char *const *cells,
                         const char *next, const struct gold_checkpoints *checkpoints)
{
    const lode_grid *grid = &mine->grid;
    const size_t count = stripes->count, games = LANES / stripes->share;
    lanes *transposed = stripes->line + count;
    struct slab slab = {transposed, count, (const char **)(transposed + count * SLAB_PITCH), 0};
    find_rows(slab, grid, cells, stripes->share);
    const size_t stride = grid->stride * CELL;
    const bool prefetches =
        stride > STREAMED_ROW_BYTES && (next || games > 1 || grid->rows * stride > CACHED_BYTES);
    char copy[SLAB_BYTES + LOAD_BYTES] = {0};

    for (size_t top = 0; top < grid->cols; top += SLAB_STEPS) {
        if (top > 0 && top % EPOCH_STEPS == 0 && !rebase(stripes))
            return top;
        const size_t depth = min_size(SLAB_STEPS, grid->cols - top);
        if (depth * CELL % LOAD_BYTES != 0)
            redirect_rows(slab, top * CELL, cells[0],
                          cells[games - 1] + ((grid->rows - 1) * grid->stride + grid->cols) * CELL,
                          copy);
        if (prefetches)
            slab.ahead = top + depth < grid->cols ? (top + depth) * CELL
                         : next                   ? (size_t)(next - *cells)
                                                  : 0;
        if (!fill_slab(&slab, top * CELL, (top + depth) * CELL, mine->smallest))
            return top;
        for (size_t first = 0, end; first < depth; first = end) {
            end = min_size(first + (checkpoints ? CONE_STEPS : SLAB_STEPS), depth);
            if (checkpoints)
                save_line(stripes, checkpoints, top + first);
            step_slab(stripes, &slab, first, end);
        }
        scale_step(&stripes->scale, depth);
    }
    return grid->cols;
}

/* The first place that has the highest score. */
static size_t place_of(const struct stripes *stripes, lanes highest, lane best)
{
    size_t index = 0, i = 0;
    while ((lane)highest[index] != best)
        index++;
    while ((lane)stripes->line[i][index] != best)
        i++;
    return index * stripes->count + i;
}

enum lanes_result FOR_CELLS(gold_slab)(struct gold_tile *tile, void *memory, int64_t *best)
{
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): floats do not read `rows`
    const size_t rows = tile->mine.grid.rows, cols = tile->mine.grid.cols;
    struct stripes stripes;
    lay_out(&stripes, &tile->mine.grid, LANES, memory);
    if (!pack(&stripes, &tile->mine, tile->before, min_size(cols, EPOCH_STEPS)))
        return LANES_TOO_NARROW;
    struct gold_checkpoints *checkpoints = tile->checkpoints;
    if (checkpoints)
        checkpoints->period = stripes.count, checkpoints->pitch = LANES,
        checkpoints->every_step = false;
    const char *cells = tile->mine.grid.cells;
    const size_t done = sweep(&stripes, &tile->mine, &cells, tile->next, checkpoints);
    if (done < cols) {
        if (done > 0 && !FLOAT_CELLS) {
            unpack(&stripes, 0, 0, rows, tile->scratch);
            tile->before = tile->scratch;
            tile->mine = mine_part(&tile->mine, done, 0, cols - done, rows);
        }
        return LANES_TOO_NARROW;
    }
    const lanes highest = highest_of(&stripes);
    *best = score_in(scale_of(&stripes, 0), lanes_highest_ordered(highest));
    if (tile->after)
        unpack(&stripes, 0, tile->keep_from, tile->keep_from + tile->kept, tile->after);
    if (checkpoints)
        checkpoints->end = place_of(&stripes, highest, lanes_highest_ordered(highest));
    return LANES_FINISHED;
}

#if LANE_BITS == 2 * CELL_BITS
void FOR_CELLS(gold_slab_games)(const struct gold_games *games, size_t share)
{
    struct stripes stripes;
    lay_out(&stripes, &games->mine.grid, share, games->scratch);
    pack(&stripes, &games->mine, games->before, 0);
    sweep(&stripes, &games->mine, games->cells, NULL, NULL);
    unpack_games(&stripes, games->after);
}
#endif
