/*
 * One iteration of pipeline.c. It moves ITERATION_ROWS rows along each of three stages:
 *
 *     memory --enqueue--> a queue a strip --dequeue--> a delay a group --step--> scores
 *
 * Strip s waits LAG_ITERATIONS * s + 1 iterations for its cells, in the second cache level.
 * Transposed, they then wait a row for each step before their own, in the first. A `group` is the
 * steps that share a lane.
 *
 * The queues lie end to end and all slide along by a slot each iteration, and so do the delays.
 * Their offsets are therefore constants, and the tail of each is what the next has just read:
 *
 *     | h | h . . . | h . . . . . . | t      h: a head, read in this iteration, and then
 *       0   1         2                         written as the tail of the queue before
 *
 * Enqueuing waits for memory and stepping for arithmetic, so they share a loop. With short bands
 * they do not: those are for smaller cores, which do better to have all of an iteration's loads in
 * sight at once. The loops stay rolled, or an iteration would outgrow the cache of decoded
 * instructions.
 */
#ifndef KERNELS_GOLD_RIGHT_ITERATION_H
#define KERNELS_GOLD_RIGHT_ITERATION_H

#include "gold/gains.h"
#include "simd/transpose.h"

#ifndef SHORT_BANDS
#define SHORT_BANDS 0
#endif

enum {
    REBASED = LANE_BITS == 16,
    BAND_BYTES = SHORT_BANDS ? LONGEST_BAND_BYTES / 2 : LONGEST_BAND_BYTES,
    STRIP_STEPS = FLOAT_CELLS ? 8 : 16, /* they fill eight lanes at most */
    STRIP_PIECES = STRIP_STEPS * CELL / PIECE_BYTES,
    LAG_ITERATIONS = STRIP_STEPS / ITERATION_ROWS + 1, /* from one strip to the next */
    GROUPS = STRIP_STEPS / PACKED,
    STRIP_VECTORS = BAND_BYTES / (8 * VECTOR_BYTES),
    STRIPS = STRIP_VECTORS * LANES,
    PIECE_SLOT = ITERATION_ROWS * PIECE_BYTES,
    SLOT = STRIP_PIECES * PIECE_SLOT, /* an iteration's rows of one strip */
    LINE_PIECES = CACHE_LINE / PIECE_BYTES,
    DELAY_VECTORS = 128, /* the most that delay_at() gives */
    DELAY_SLIDE = 32 * ITERATION_ROWS,
};

/* What LANES strips keep between iterations. Lane 0 has the last of them. */
struct strips {
    lanes delays[DELAY_VECTORS + DELAY_SLIDE];
    lanes carries[STRIP_STEPS][2]; /* the last two rows that each step began with */
    lanes drop;                    /* what each lane takes off the scores that it is handed */
};

/*
 * `scores` has a row of lanes for each row of the iteration, the last strip first. Loading it one
 * lane further on hands each strip what the one before it finished, and the first strip a new
 * score.
 */
struct stages {
    lanes scores[ITERATION_ROWS][STRIP_VECTORS + 1];
    struct strips strips[STRIP_VECTORS];
};

static inline lane *finished_by(struct stages *stages, size_t index, size_t row)
{
    return (lane *)&stages->scores[row][STRIP_VECTORS - 1 - index];
}

static inline lane *handed_to(struct stages *stages, size_t index, size_t row)
{
    return finished_by(stages, index, row) + 1;
}

struct iteration {
    struct stages *stages;
    char *queues;
    size_t slid; /* how far the delays have moved, in vectors */
    const char *rows;
    size_t rows_stride;
    const char *far, *near; /* the rows to prefetch while dequeuing, and while stepping */
    size_t stride;
    bool smallest;
    /* Both stages prefetch whole rows rather than half, and the queues' heads are prefetched. */
    bool prefetches_twice;
    bool skips_head_prefetch; /* with long vectors, the heads are left out of that */
};

SPECIALISED size_t queue_at(size_t strip)
{
    return (LAG_ITERATIONS * strip * (strip - 1) / 2 + strip) * SLOT;
}

SPECIALISED size_t delay_at(size_t group)
{
    return PACKED * group * (group + 1) / 2 + (ITERATION_ROWS - 1) * group;
}

/*
 * Prefetches one of several parts of a row. Memory delivers most when it is asked evenly. A band of
 * 8 cache lines may straddle 9.
 */
SPECIALISED void prefetch_part(const char *row, size_t part, size_t parts)
{
    const size_t run = STRIPS * STRIP_STEPS * CELL, lines = run / CACHE_LINE + 1;
    UNROLL
    for (size_t line = part * lines / parts; line < (part + 1) * lines / parts; line++)
        prefetch_far(row, min_size(line * CACHE_LINE, run - 1));
}

/*
 * Takes PIECES rows of the part-th LANES strips, from `row` on. A long band is read by every third
 * cache line, round and round, or the processor's own prefetcher would run on past it.
 */
SPECIALISED void enqueue(struct iteration *iteration, size_t row, size_t part, lanes flip)
{
    char *tails = iteration->queues + row * PIECE_BYTES;
    OPAQUE(tails);
    const char *rows[PIECES];
    UNROLL
    for (size_t i = 0; i < PIECES; i++, iteration->rows += iteration->rows_stride) {
        OPAQUE(iteration->rows);
        rows[i] = iteration->rows;
    }
    UNROLL
    for (size_t done = 0; done < LANES * STRIP_PIECES; done += GATHERED) {
        const size_t skipped = SHORT_BANDS ? 0 : done / LINE_PIECES * 2 * LINE_PIECES;
        const size_t first =
            part * LANES * STRIP_PIECES + (done + skipped) % (LANES * STRIP_PIECES);
        const char *from[PIECES];
        lanes gathered[GATHERED];
        UNROLL
        for (size_t i = 0; i < PIECES; i++)
            from[i] = rows[i] + first * PIECE_BYTES;
        pieces_gather(from, gathered);
        UNROLL
        for (size_t piece = first; piece < first + GATHERED; piece++)
            lanes_store(tails + queue_at(piece / STRIP_PIECES + 1) +
                            piece % STRIP_PIECES * PIECE_SLOT,
                        gathered[piece - first] ^ flip);
    }
}

/* Makes the first `bytes` of the rows that have just been enqueued gain 0. */
static inline void blank_tails(const struct iteration *iteration, size_t bytes)
{
    for (size_t piece = 0; piece * PIECE_BYTES < bytes; piece++) {
        const char *mask = window_of_ones() - min_size(bytes - piece * PIECE_BYTES, PIECE_BYTES);
        const char *masks[PIECES];
        for (size_t i = 0; i < PIECES; i++)
            masks[i] = mask;
        lanes *tail = (lanes *)(iteration->queues + queue_at(piece / STRIP_PIECES + 1) +
                                piece % STRIP_PIECES * PIECE_SLOT);
        for (size_t i = 0; i < PIECE_SLOT / VECTOR_BYTES; i++)
            tail[i] &= pieces_load(masks);
    }
}

/* Transposes GATHERED rows of one piece of the index-th LANES strips. */
SPECIALISED void dequeue_piece(struct iteration iteration, size_t index, size_t piece,
                               lanes *delays, misfits *seen)
{
    const size_t last = index * LANES + LANES - 1;
    lanes squares[GATHERED][SIDE];
    UNROLL
    for (size_t i = 0; i < SIDE; i++) {
        const char *from[PIECES];
        lanes gathered[GATHERED];
        UNROLL
        for (size_t n = 0; n < PIECES; n++)
            from[n] = iteration.queues + queue_at(last - n * SIDE - i) + piece * PIECE_SLOT;
        pieces_gather(from, gathered);
        UNROLL
        for (size_t n = 0; n < GATHERED; n++)
            squares[n][i] = gathered[n];
    }
    UNROLL
    for (size_t n = 0; n < GATHERED; n++) {
        prefetch_part(bytes_on(iteration.far, n * iteration.stride), index * STRIP_PIECES + piece,
                      STRIP_VECTORS * STRIP_PIECES * (iteration.prefetches_twice ? 1 : 2));
        transpose_squares(squares[n]);
        UNROLL
        for (size_t i = 0; i < SIDE; i++) {
            delays[delay_at(piece * SIDE + i + 1) - ITERATION_ROWS + n] = squares[n][i];
            if (i % 2 == 0)
                *seen |= misfits_of(squares[n][i], squares[n][i + 1]);
        }
    }
}

/* Returns whether the cells fitted. */
SPECIALISED bool dequeue(struct iteration iteration)
{
    misfits seen = {0};
    /* With short bands, one row's page walk would be over before the next one's was in sight. */
    if (iteration.prefetches_twice && SHORT_BANDS)
        for (size_t row = 0; row < ITERATION_ROWS; row++)
            prefetch_far(iteration.far, row * iteration.stride);
    ROLLED
    for (size_t row = 0; row < ITERATION_ROWS; row += GATHERED) {
        OPAQUE(iteration.queues);
        UNROLL
        for (size_t index = 0; index < STRIP_VECTORS; index++) {
            lanes *delays = iteration.stages->strips[index].delays + iteration.slid + row;
            OPAQUE(delays);
            UNROLL
            for (size_t piece = 0; piece < STRIP_PIECES; piece++)
                dequeue_piece(iteration, index, piece, delays, &seen);
        }
        iteration.queues += GATHERED * PIECE_BYTES;
        iteration.far = bytes_on(iteration.far, GATHERED * iteration.stride);
    }
    return cells_fit(seen);
}

SPECIALISED lanes gains_at(const lanes *cells, size_t phase)
{
    return LANE_BITS == 16 && phase == 1 ? lanes_high_byte(*cells) : gains_of(*cells, phase);
}

/* Rows go in pairs, which share a maximum. From the last pair up, each can be stepped in place. */
SPECIALISED void step_rows(lanes scores[ITERATION_ROWS], lanes carry[2], const lanes *cells,
                           size_t phase)
{
    const lanes carried[2] = {carry[0], carry[1]};
    carry[0] = scores[ITERATION_ROWS - 2], carry[1] = scores[ITERATION_ROWS - 1];
    UNROLL
    for (size_t end = ITERATION_ROWS; end > 0; end -= 2) {
        lanes *pair = scores + end - 2;
        const lanes *above = end > 2 ? pair - 2 : carried;
        const lanes shared = lanes_max_ordered(above[1], pair[0]);
        pair[1] = lanes_sum(lanes_max_ordered(shared, pair[1]), gains_at(cells + end - 1, phase));
        pair[0] = lanes_sum(lanes_max_ordered(shared, above[0]), gains_at(cells + end - 2, phase));
        IN_REGISTER(pair[0]); /* pair by pair, which spills the least */
        IN_REGISTER(pair[1]);
    }
}

/* Walks over delays or queues, each of which is longer than the last by the same amount. */
struct walk {
    const char *at;
    size_t length;
};

SPECIALISED const void *walk_on(struct walk *walk, size_t growth)
{
    OPAQUE(walk->at);
    OPAQUE(walk->length);
    const char *here = walk->at;
    walk->at += walk->length, walk->length += growth;
    return here;
}

/* One group's share of the near rows, and of the heads that the next iteration reads. */
SPECIALISED void prefetch_share(struct iteration *iteration, struct walk *heads, size_t part)
{
    const size_t asked =
        iteration->prefetches_twice ? 0 : STRIP_VECTORS; /* the parts that dequeue() took */
    UNROLL
    for (size_t i = 0; i < ITERATION_ROWS / GROUPS; i++) {
        prefetch_part(iteration->near, asked + part, asked + STRIP_VECTORS);
        iteration->near = bytes_on(iteration->near, iteration->stride);
        OPAQUE(iteration->near);
    }
    if (!iteration->prefetches_twice || SHORT_BANDS ||
        (GATHERED > 1 && iteration->skips_head_prefetch))
        return;
    UNROLL
    for (size_t i = 0; i * GROUPS + GROUPS <= LANES; i++) {
        const void *head = walk_on(heads, LAG_ITERATIONS * SLOT);
        UNROLL
        for (size_t at = 0; at < SLOT; at += CACHE_LINE)
            prefetch(head, at);
    }
}

/*
 * Steps the part-th LANES strips from the end, and enqueues those from the start. Returns the bits
 * that all the scores which were handed to them have in common.
 */
SPECIALISED lanes step_and_enqueue(struct iteration iteration, size_t part, lanes flip)
{
    const size_t index = STRIP_VECTORS - 1 - part;
    ROLLED
    for (size_t row = 0; SHORT_BANDS && row < ITERATION_ROWS; row += PIECES)
        enqueue(&iteration, row, part, flip);

    struct strips *strips = iteration.stages->strips + index;
    lanes scores[ITERATION_ROWS], common = lanes_of(-1);
    UNROLL
    for (size_t k = 0; k < ITERATION_ROWS; k++) {
        scores[k] = lanes_load(handed_to(iteration.stages, index, k)) - strips->drop;
        common &= scores[k];
    }

    lanes(*carries)[2] = strips->carries;
    struct walk delays = {(char *)(strips->delays + iteration.slid), delay_at(1) * VECTOR_BYTES};
    struct walk heads = {iteration.queues + queue_at(part * LANES) + SLOT,
                         (LAG_ITERATIONS * part * LANES + 1) * SLOT};
    ROLLED
    for (size_t row = 0; row < ITERATION_ROWS; row += PIECES) {
        OPAQUE(row);
        UNROLL
        for (size_t group = 0; group < divide_up(GROUPS * PIECES, ITERATION_ROWS); group++) {
            if (GROUPS * PIECES < ITERATION_ROWS && row * GROUPS % ITERATION_ROWS != 0)
                break; /* there are fewer groups than passes of this loop */
            const lanes *cells = walk_on(&delays, PACKED * VECTOR_BYTES);
            UNROLL
            for (size_t phase = 0; phase < PACKED; phase++)
                step_rows(scores, *carries++, cells + PACKED - 1 - phase, phase);
            prefetch_share(&iteration, &heads, part);
        }
        if (!SHORT_BANDS)
            enqueue(&iteration, row, part, flip);
    }
    UNROLL
    for (size_t k = 0; k < ITERATION_ROWS; k++)
        lanes_store(finished_by(iteration.stages, index, k), scores[k]);
    return common;
}

SPECIALISED bool run_stages(struct iteration iteration, bool prefetches_twice)
{
    iteration.prefetches_twice = prefetches_twice; /* now a constant */
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): only some formats read it
    const bool fitted = dequeue(iteration);
    const bool own_gains = !FLIPS_FOR_LARGEST && !iteration.smallest; /* they need no flipping */
    lanes common = lanes_of(-1);
    UNROLL
    for (size_t part = 0; part < STRIP_VECTORS; part++)
        common &= own_gains ? step_and_enqueue(iteration, part, lanes_of(0))
                            : step_and_enqueue(iteration, part, flip_of(iteration.smallest));
    return REBASED ? !mask_any(lanes_greater(common, lanes_of(-1))) : fitted;
}

/*
 * Returns whether the cells fitted, and every REBASED score that was handed on lay in the lower
 * half of its lane. In a function of its own, the iteration has all the registers.
 */
static __attribute__((noinline)) bool run_iteration(const struct iteration *iteration)
{
    return iteration->prefetches_twice ? run_stages(*iteration, true)
                                       : run_stages(*iteration, false);
}

#endif
