/*
 * A large Gold Mine tile swept right, as a pipeline that the rows flow through.
 *
 * Memory is fast only in long runs, so a band of 512 bytes a row (or 256: see vector.c) is read
 * once, top to bottom. It is cut into strips of 16 steps, and each lane works its way down one
 * strip. Every step trails the step before by one row, so a score needs only its own and the two
 * previous rows of that step. A lane trails the lane before by a further iteration, and starts from
 * the scores that it finished:
 *
 *               strip 0   strip 1   strip 2
 *             | - - - - | - - - - | - - / / |      -  done
 *             | - - - - | - - - - | / / # # |      /  the rows that each lane is stepping
 *             | - - - - | - - / / | # # # # |      #  waiting in the strip's queue
 *             | - - - - | / / # # | # # # # |      .  being prefetched
 *             | - - / / | # # # # | # # # # |
 *     read -> | / / # # | # # # # | # # # # |      The next band follows after a gap of empty
 *             | . . . . | . . . . | . . . . |      rows, so the pipeline drains only once.
 *
 * Lanes of 32 and 64 bits are tested beforehand, as gains.h says. A band's gains alone could fill
 * 16 bits, so there a score is rebased whenever it changes lanes, by what brings row 0 to ANCHOR,
 * and is tested then. Counting from the floor, a score below 2^15 gains at most 16 * 255 = 4080 in
 * a strip, and cannot overflow. So does that of row 0, which leaves the rebased score between 2^14
 * - 2^15 - 4080 and 2^14 + 2^15 + 4080. That lies within -2^15 and 2^16, so the top bit of the
 * wrapped lane tells truly whether it is from 0 to 2^15 again. If one is not, wider lanes resume
 * from the last band that came out whole.
 *
 * Floats fill their lanes, so their strips are of 8 steps. The empty rows are walls.
 */
#include "iteration.h"

enum {
    ANCHOR = 1 << 14,
    LAG = LAG_ITERATIONS * ITERATION_ROWS, /* rows from one lane to the next */
    DEPTH = STRIPS * LAG,
    BAND_STEPS = STRIPS * STRIP_STEPS,
    MOST_STEPS = 1 << 15, /* of 16-bit gains, they leave half of 32 bits for the spread */
    AHEAD_ROWS = 16,
    TWICE_AHEAD_ROWS = SHORT_BANDS ? 16 : 48,
};

/* The scores between two bands. Row r lies at r + ITERATION_ROWS - 1. */
struct column {
    lane *scores;
    struct scale scale;
};

struct pipeline {
    struct iteration iteration;
    char *queues_start;
    char *copied_rows; /* filled up with blank cells */
    char *blank;
    size_t stride;
    ptrdiff_t rows;
    ptrdiff_t wanted; /* the rows after these need not come out of the last band */
    ptrdiff_t period; /* a band and its gap, which no score can cross within a strip */
    struct column columns[2];
};

/* How many rows each lane trails the first. */
static inline lanes lags_of(size_t index)
{
    return (lanes_of((int64_t)(index * LANES + LANES - 1)) - lanes_counting()) * LAG;
}

/* The row of each lane when the first is at `row`, clamped to keep an iteration's signs. */
static inline lanes rows_at(ptrdiff_t row, size_t index)
{
    return lanes_of(min_i64(max_i64(row, -ITERATION_ROWS), DEPTH)) - lags_of(index);
}

/* Puts the gap before this band on the floor, and all from row `end` on. */
static inline void clear_gaps(const struct pipeline *pipeline, ptrdiff_t top, ptrdiff_t end)
{
    const ptrdiff_t first = top + 1 - ITERATION_ROWS, gap = pipeline->period - pipeline->rows;
    struct stages *stages = pipeline->iteration.stages;
    for (size_t index = 0; index < STRIP_VECTORS; index++) {
        const lanes floor = lanes_of(ORDERED_FLOOR) + stages->strips[index].drop;
        const lanes row = rows_at(first, index), past_end = rows_at(first - end, index);
        const lanes into_gap = rows_at(first + gap, index);
        UNROLL
        for (size_t k = 0; k < ITERATION_ROWS; k++) {
            const lanes limit = lanes_of(-(int64_t)k);
            const lane_mask on_grid = lanes_greater(limit, into_gap) |
                                      (~lanes_greater(limit, row) & lanes_greater(limit, past_end));
            lane *scores = handed_to(stages, index, k);
            lanes_store(scores, lanes_select(on_grid, lanes_load(scores), floor));
        }
    }
}

/* The last strip's scores leave, and new ones come for the first. */
static inline void exchange_scores(struct stages *stages, const lane *in, lane *out)
{
    prefetch(in, 2 * CACHE_LINE);
    prefetch(out, 2 * CACHE_LINE);
    UNROLL
    for (size_t k = 0; k < ITERATION_ROWS; k++) {
        out[k] = *finished_by(stages, STRIP_VECTORS - 1, k);
        handed_to(stages, 0, k)[LANES - 1] = in[k];
    }
}

/* Sets the drop of the strip that is being handed row 0, and returns it. */
static inline lane anchor_strip(struct stages *stages, size_t strip)
{
    const size_t index = strip / LANES, place = LANES - 1 - strip % LANES;
    const lane drop =
        (lane)(handed_to(stages, index, ITERATION_ROWS - 1)[place] - (ORDERED_FLOOR + ANCHOR));
    stages->strips[index].drop[place] = (unsigned_lane)drop;
    return drop;
}

/*
 * Points the iteration at the rows from `top` on, of a band that has `end` of them. The band's
 * first `padding` bytes lie before the grid.
 */
SPECIALISED void prepare_iteration(struct pipeline *pipeline, const char *band, size_t padding,
                                   ptrdiff_t top, ptrdiff_t end)
{
    struct iteration *iteration = &pipeline->iteration;
    const size_t stride = pipeline->stride, run = BAND_STEPS * CELL;
    if (top >= end) {
        iteration->rows = pipeline->blank, iteration->rows_stride = 0;
    } else if (top + ITERATION_ROWS <= end && (top > 0 || padding == 0)) {
        iteration->rows = bytes_on(band, (size_t)top * stride), iteration->rows_stride = stride;
    } else {
        for (ptrdiff_t k = 0; k < ITERATION_ROWS; k++)
            memcpy(pipeline->copied_rows + (size_t)k * run + padding,
                   top + k < end ? bytes_on(band, (size_t)(top + k) * stride + padding)
                                 : pipeline->blank,
                   run - padding);
        iteration->rows = pipeline->copied_rows, iteration->rows_stride = run;
    }

    const size_t to_next_band = run - (size_t)pipeline->period * stride;
    const ptrdiff_t far = top + (iteration->prefetches_twice ? TWICE_AHEAD_ROWS : AHEAD_ROWS);
    const ptrdiff_t near = top + (iteration->prefetches_twice ? TWICE_AHEAD_ROWS / 2 : AHEAD_ROWS);
    iteration->far =
        bytes_on(band, (size_t)far * stride + (far < pipeline->period ? 0 : to_next_band));
    iteration->near =
        bytes_on(band, (size_t)near * stride + (near < pipeline->period ? 0 : to_next_band));
    iteration->stride = stride;
    if (end == 0)
        iteration->far = iteration->near = pipeline->blank, iteration->stride = 0;

    iteration->queues += SLOT;
    if (iteration->queues == pipeline->queues_start + QUEUE_SLIDE)
        iteration->queues = memmove(pipeline->queues_start, iteration->queues, queue_at(STRIPS));
    iteration->slid += ITERATION_ROWS;
    if (iteration->slid == DELAY_SLIDE) {
        iteration->slid = 0;
        for (size_t index = 0; index < STRIP_VECTORS; index++) {
            lanes *delays = iteration->stages->strips[index].delays;
            for (size_t i = 0; i < delay_at(STRIP_STEPS / PACKED) - ITERATION_ROWS; i++)
                delays[i] = lanes_load_once(delays + DELAY_SLIDE + i);
        }
    }
}

/* Returns how many bands came out whole. Their scores are in columns[that % 2]. */
SPECIALISED size_t run_bands(struct pipeline *pipeline, const struct mine *mine, size_t bands,
                             size_t padding)
{
    struct stages *stages = pipeline->iteration.stages;
    struct scale scale = pipeline->columns[0].scale;
    for (size_t band = 0; band <= bands; band++) { /* the last only drains the lanes */
        struct column *in = &pipeline->columns[band % 2], *out = &pipeline->columns[1 - band % 2];
        const char *cells = bytes_on(mine->grid.cells, (band * BAND_STEPS - padding) * CELL);
        const size_t blank_steps = band == 0 ? padding : 0;
        const ptrdiff_t end = band < bands ? pipeline->rows : 0;
        const ptrdiff_t drained = DEPTH + pipeline->wanted + ITERATION_ROWS - pipeline->period;
        in->scale = scale;
        for (ptrdiff_t top = 0; top < (end ? pipeline->period : drained); top += ITERATION_ROWS) {
            const bool straddles = top < DEPTH; /* the last lanes are still in the band before */
            lane *leaving = straddles ? in->scores + pipeline->period : out->scores;
            lane unwanted[ITERATION_ROWS];
            exchange_scores(stages, in->scores + top,
                            straddles && band == 0 ? unwanted : leaving + (top - DEPTH));
            if (REBASED && straddles && top % LAG == 0 && end)
                scale.offset += anchor_strip(stages, (size_t)top / LAG);
            if (straddles || top >= end)
                clear_gaps(pipeline, top, end);
            prepare_iteration(pipeline, cells, blank_steps * CELL, top, end);
            if (!run_iteration(&pipeline->iteration))
                return straddles && band > 0 ? band - 1 : band;
            if (top < end)
                blank_tails(&pipeline->iteration, blank_steps * CELL);
        }
        scale_step(&scale, BAND_STEPS - blank_steps);
    }
    return bands;
}

/* At such a stride the rows fall in a few sets of the caches, and push the queues out of those. */
static inline bool causes_set_conflicts(size_t stride)
{
    return stride % (PAGE / 2) == 0;
}

SPECIALISED struct pipeline pipeline_in(char *memory, const struct mine *mine)
{
    const size_t period =
        (max_size(mine->grid.rows, DEPTH) + LAG) / ITERATION_ROWS * ITERATION_ROWS;
    struct stages *stages = (struct stages *)memory;
    char *blank = (char *)(stages + 1), *copied_rows = blank + BAND_BYTES;
    char *queues = copied_rows + ITERATION_ROWS * BAND_BYTES;
    lane *columns = (lane *)(memory + PIPELINE_BYTES);
    _Static_assert(sizeof *stages + (1 + ITERATION_ROWS) * BAND_BYTES + QUEUE_SLIDE +
                           (LAG_ITERATIONS * STRIPS + 2) * (STRIPS + 1) / 2 * SLOT <=
                       PIPELINE_BYTES,
                   "the queues must fit");

    for (char *at = memory; at < queues + queue_at(STRIPS) + SLOT; at += VECTOR_BYTES)
        lanes_store(at, lanes_of(OFF_GRID_GAIN));
    for (size_t i = 0; i < (1 + ITERATION_ROWS) * BAND_BYTES; i += VECTOR_BYTES)
        lanes_store(blank + i, lanes_of(OFF_GRID_GAIN) ^ flip_of(mine->smallest));
    for (size_t index = 0; index < STRIP_VECTORS; index++) {
        stages->strips[index].drop = lanes_of(0);
        for (size_t i = 0; i < STRIP_STEPS; i++)
            stages->strips[index].carries[i][0] = stages->strips[index].carries[i][1] =
                lanes_of(ORDERED_FLOOR);
        for (size_t k = 0; k < ITERATION_ROWS; k++)
            stages->scores[k][index] = lanes_of(ORDERED_FLOOR);
    }
    return (struct pipeline){
        .iteration = {.stages = stages,
                      .queues = queues,
                      .smallest = mine->smallest,
                      .prefetches_twice = mine->cpu.drops_prefetches,
                      .skips_head_prefetch =
                          mine->cpu.wide_core && !causes_set_conflicts(mine->grid.stride * CELL)},
        .stride = mine->grid.stride * CELL,
        .copied_rows = copied_rows,
        .queues_start = queues,
        .blank = blank,
        .rows = (ptrdiff_t)mine->grid.rows,
        .period = (ptrdiff_t)period,
        .columns = {{.scores = columns}, {.scores = columns + period + LANES}},
    };
}

/* The scale that puts row 0 on the anchor. False if some score is then out of the lower half. */
static bool anchored_scale(const struct gold_tile *tile, struct scale *scale)
{
    const int64_t *scores = tile->before;
    scale->negate = -(int64_t)tile->mine.smallest;
    scale->offset = ((scores ? scores[0] : 0) ^ scale->negate) - (ORDERED_FLOOR + ANCHOR);
    uint64_t all = 0;
    for (size_t row = 0; scores && row < tile->mine.grid.rows; row++)
        all |= (uint64_t)((scores[row] ^ scale->negate) - scale->offset - ORDERED_FLOOR);
    return all < 2 * ANCHOR;
}

enum lanes_result FOR_CELLS(gold_pipeline)(struct gold_tile *tile, void *memory, int64_t *best)
{
    const size_t rows = tile->mine.grid.rows, cols = tile->mine.grid.cols;
    /*
     * Steps that gain 0 leave a line of zeros as it is, so they can fill up a first band. Lanes of
     * every width decide by the band of the narrowest, as blocking() in vector.c does.
     */
    const size_t padding =
        !tile->before && pads_first_band(cols, BAND_BYTES / CELL) ? -cols % BAND_STEPS : 0;
    const size_t bands = min_size(padding + cols, MOST_STEPS) / BAND_STEPS;
    struct scale scale;
    if (!(REBASED ? anchored_scale(tile, &scale)
                  : scale_for(&tile->mine, tile->before, bands * BAND_STEPS, &scale)))
        return LANES_TOO_NARROW;
    struct pipeline pipeline = pipeline_in(memory, &tile->mine);
    pipeline.columns[0].scale = scale;
    pipeline.wanted = (ptrdiff_t)(bands * BAND_STEPS < cols ? rows : tile->keep_from + tile->kept);
    lane *restrict scores = pipeline.columns[0].scores + ITERATION_ROWS - 1;
    const int64_t *before = tile->before;
    for (size_t row = 0; row < rows; row++)
        scores[row] = lane_for(scale, before ? before[row] : 0);

    const size_t whole = run_bands(&pipeline, &tile->mine, bands, padding),
                 steps = max_size(whole * BAND_STEPS, padding) - padding;
    /* A tile that has not advanced stays without a line, so that wider lanes pad it as well. */
    if (whole < bands && (FLOAT_CELLS || whole == 0))
        return LANES_TOO_NARROW;
    scores = pipeline.columns[whole % 2].scores + ITERATION_ROWS - 1;
    scale = pipeline.columns[whole % 2].scale;
    if (steps < cols) {
        int64_t *line = tile->scratch;
        for (size_t row = 0; row < rows; row++)
            line[row] = score_in(scale, scores[row]);
        tile->before = line;
        tile->mine = mine_part(&tile->mine, steps, 0, cols - steps, rows);
        return whole < bands ? LANES_TOO_NARROW : LANES_PAUSED;
    }
    scores += tile->keep_from;
    lane highest = LANE_MIN;
    const size_t kept = tile->kept;
    for (size_t row = 0; row < kept; row++)
        highest = (lane)(sort_key(scores[row]) > highest ? sort_key(scores[row]) : highest);
    *best = score_in(scale, sort_key(highest));
    int64_t *after = tile->after;
    for (size_t row = 0; after && row < kept; row++)
        after[row] = score_in(scale, scores[row]);
    return LANES_FINISHED;
}
