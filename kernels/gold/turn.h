/*
 * One turn of pipeline.c. It moves TURN_ROWS rows along each of three stages:
 *
 *     memory --enqueue--> a queue for each strip --dequeue--> a delay for each group --step-->
 * scores
 *
 * Strip s waits 3s + 1 turns for its cells, in the second cache level. Transposed, they then wait a
 * row for each step before their own, in the first. A `group` is the steps that share a lane.
 *
 * The queues lie end to end and all slide along by a slot each turn, and so do the delays. Their
 * offsets are therefore constants, and the tail of each is what the next has just read:
 *
 *     | h | h . . . | h . . . . . . | t      h: a head, read in this turn, and then
 *       0   1         2                         written as the tail of the queue before
 *
 * Each stage is a short loop. Unrolled, a turn would outgrow the cache of decoded instructions.
 */
#ifndef KERNELS_GOLD_TURN_H
#define KERNELS_GOLD_TURN_H

#include "gains.h"
#include "simd/transpose.h"

enum {
    STRIPS = STRIP_VECTORS * LANES,
    PIECE_SLOT = TURN_ROWS * PIECE_BYTES, /* a slot has one for each piece of the strip's width */
    GATHERED = PIECES / 2,
    DELAY_VECTORS = 128, /* the most that delay_at() gives */
    DELAY_SLIDE = 16 * TURN_ROWS,
};

/* What LANES strips keep from turn to turn. Lane 0 has the last of them. */
struct strips {
    lanes delays[DELAY_VECTORS + DELAY_SLIDE];
    lanes carries[STRIP_STEPS][2]; /* the last two rows that each step began with */
    lanes scores[TURN_ROWS];
    lanes drop; /* what each lane takes off the scores that it is handed */
};

struct turn {
    struct strips *strips;
    char *queues;
    size_t slid; /* how far the delays have moved, in vectors */
    const char *rows;
    size_t rows_stride;
    const char *ahead; /* the rows to prefetch */
    size_t stride;
    bool insistent; /* it also prefetches the rows `again`, and the next heads of the queues */
    const char *again;
};

/* A strip is as many pieces wide as a cell has bytes. */
SPECIALISED size_t queue_at(size_t strip, size_t cell)
{
    return (3 * strip - 1) * strip / 2 * cell * PIECE_SLOT;
}

SPECIALISED size_t delay_at(size_t group, size_t phases)
{
    return phases * group * (group + 1) / 2 + (TURN_ROWS - 1) * group;
}

SPECIALISED void prefetch_lines(const char *row, size_t first, size_t end, size_t run)
{
    UNROLL
    for (size_t line = first; line < end; line++)
        prefetch_far(row, min_size(line * CACHE_LINE, run - 1));
}

/*
 * Memory delivers most when it is asked evenly, so each stage prefetches its own ninths of the next
 * rows. A band of 8 cache lines may straddle 9.
 */
SPECIALISED void prefetch_ninths(struct turn *turn, size_t first, size_t end, size_t rows,
                                 size_t cell)
{
    const size_t run = STRIPS * STRIP_STEPS * cell, lines = run / CACHE_LINE + 1;
    UNROLL
    for (size_t row = 0; row < rows; row++) {
        prefetch_lines(turn->ahead, first * lines / 9, end * lines / 9, run);
        if (turn->insistent)
            prefetch_lines(turn->again, first * lines / 9, end * lines / 9, run);
        turn->ahead = bytes_on(turn->ahead, turn->stride);
        turn->again = bytes_on(turn->again, turn->stride);
    }
}

/* A cache line of each row at a time, since at some strides the rows evict one another. */
SPECIALISED void enqueue(struct turn turn, lanes flip, size_t cell)
{
    enum { LINE_PIECES = CACHE_LINE / PIECE_BYTES };
    const size_t lines = STRIPS * cell / LINE_PIECES;
    char *tail = turn.queues;
    size_t length = cell * PIECE_SLOT;
    ROLLED
    for (size_t line = 0; line < lines; line++) {
        char *to[LINE_PIECES];
        UNROLL
        for (size_t piece = 0; piece < LINE_PIECES; piece++) {
            if (piece % cell == 0)
                tail += length, length += 3 * cell * PIECE_SLOT;
            to[piece] = tail + piece % cell * PIECE_SLOT;
        }
        const char *cells = turn.rows + line * CACHE_LINE;
        UNROLL
        for (size_t row = 0; row < TURN_ROWS; row += PIECES) {
            OPAQUE(cells);
            UNROLL
            for (size_t piece = 0; piece < LINE_PIECES; piece += GATHERED) {
                const char *from[PIECES];
                lanes gathered[GATHERED];
                UNROLL
                for (size_t i = 0; i < PIECES; i++)
                    from[i] = cells + i * turn.rows_stride + piece * PIECE_BYTES;
                pieces_gather(from, gathered);
                UNROLL
                for (size_t i = 0; i < GATHERED; i++)
                    lanes_store(to[piece + i] + row * PIECE_BYTES, gathered[i] ^ flip);
            }
            cells += row + PIECES < TURN_ROWS ? PIECES * turn.rows_stride : 0;
        }
        prefetch_ninths(&turn, 3, 5, TURN_ROWS / lines, cell);
    }
}

/* Transposes GATHERED rows of one piece of the LANES strips that end with `last`. */
SPECIALISED void dequeue_piece(const char *heads, size_t last, size_t piece, lanes *delays,
                               size_t phases)
{
    const size_t cell = sizeof(lane) / phases;
    lanes squares[GATHERED][SIDE];
    UNROLL
    for (size_t i = 0; i < SIDE; i++) {
        const char *from[PIECES];
        lanes gathered[GATHERED];
        UNROLL
        for (size_t n = 0; n < PIECES; n++)
            from[n] = heads + queue_at(last - n * SIDE - i, cell) + piece * PIECE_SLOT;
        pieces_gather(from, gathered);
        UNROLL
        for (size_t n = 0; n < GATHERED; n++)
            squares[n][i] = gathered[n];
    }
    UNROLL
    for (size_t n = 0; n < GATHERED; n++) {
        transpose_squares(squares[n]);
        UNROLL
        for (size_t i = 0; i < SIDE; i++)
            delays[delay_at(piece * SIDE + i + 1, phases) - TURN_ROWS + n] = squares[n][i];
    }
}

SPECIALISED void dequeue(struct turn turn, size_t phases)
{
    const size_t cell = sizeof(lane) / phases;
    ROLLED
    for (size_t row = 0; row < TURN_ROWS; row += GATHERED) {
        const char *heads = turn.queues + row * PIECE_BYTES;
        OPAQUE(heads);
        UNROLL
        for (size_t index = 0; index < STRIP_VECTORS; index++) {
            lanes *delays = turn.strips[index].delays + turn.slid + row;
            OPAQUE(delays);
            UNROLL
            for (size_t piece = 0; piece < cell; piece++)
                dequeue_piece(heads, index * LANES + LANES - 1, piece, delays, phases);
        }
        prefetch_ninths(&turn, 0, 3, GATHERED, cell);
    }
}

/* Rows go in pairs, which share a maximum. */
SPECIALISED void step_rows(lanes scores[TURN_ROWS], lanes carry[2], const lanes *cells,
                           size_t phase, size_t phases)
{
    lanes far = carry[0], near = carry[1];
    carry[0] = scores[TURN_ROWS - 2], carry[1] = scores[TURN_ROWS - 1];
    UNROLL
    for (size_t k = 0; k < TURN_ROWS; k += 2) {
        const lanes even = scores[k], odd = scores[k + 1], shared = lanes_max_ordered(near, even);
        scores[k] = lanes_max_ordered(shared, far) + gains_of(cells[k], phase, phases);
        scores[k + 1] = lanes_max_ordered(shared, odd) + gains_of(cells[k + 1], phase, phases);
        IN_REGISTER(scores[k]); /* pair by pair, which spills the least */
        IN_REGISTER(scores[k + 1]);
        far = even, near = odd;
    }
}

SPECIALISED void step_strips(struct turn turn, size_t index, size_t phases)
{
    const size_t cell = sizeof(lane) / phases, groups = STRIP_STEPS / phases;
    struct strips *strips = turn.strips + index;
    const lanes *delay = strips->delays + turn.slid;
    lanes(*carries)[2] = strips->carries;
    lanes scores[TURN_ROWS];
    UNROLL
    for (size_t k = 0; k < TURN_ROWS; k++)
        scores[k] = strips->scores[k];

    const size_t heads = LANES / groups;
    size_t length = (3 * index * LANES + 1) * cell * PIECE_SLOT;
    const char *head = turn.queues + queue_at(index * LANES, cell) + cell * PIECE_SLOT;
    ROLLED
    for (size_t group = 0; group < groups; group++, carries += phases) {
        OPAQUE(delay);
        UNROLL
        for (size_t phase = 0; phase < phases; phase++)
            step_rows(scores, carries[phase], delay + phases - 1 - phase, phase, phases);
        delay += phases * (group + 1) + TURN_ROWS - 1;
        prefetch_ninths(&turn, 5 + (9 - 5) * index / STRIP_VECTORS,
                        5 + (9 - 5) * (index + 1) / STRIP_VECTORS, TURN_ROWS / groups, cell);
        if (!turn.insistent)
            continue;
        UNROLL
        for (size_t i = 0; i < heads; i++, head += length, length += 3 * cell * PIECE_SLOT) {
            UNROLL
            for (size_t at = 0; at < cell * PIECE_SLOT; at += CACHE_LINE)
                prefetch(head, at);
        }
    }
    UNROLL
    for (size_t k = 0; k < TURN_ROWS; k++)
        strips->scores[k] = scores[k];
}

SPECIALISED void run_stages(struct turn turn, bool insistent, lanes flip, size_t phases)
{
    turn.insistent = insistent; /* now a constant */
    dequeue(turn, phases);
    enqueue(turn, flip, sizeof(lane) / phases);
    UNROLL
    for (size_t index = 0; index < STRIP_VECTORS; index++)
        step_strips(turn, index, phases);
}

SPECIALISED void take_turn(struct turn turn, lanes flip, size_t phases)
{
    if (turn.insistent)
        run_stages(turn, true, flip, phases);
    else
        run_stages(turn, false, flip, phases);
}

#endif
