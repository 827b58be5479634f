/*
 * A Gold Mine tile swept right, over row-major cells, one epoch at a time.
 *
 * The cells must be transposed anyway, and a transpose can put any row in any lane. So each lane
 * takes its own stripe of rows, and a row's neighbours are simply the vectors before and after:
 *
 *     vector 0   | row 0 | row 4 | row  8 | row 12 |
 *     vector 1   | row 1 | row 5 | row  9 | row 13 |      Only the first and the last vector
 *     vector 2   | row 2 | row 6 | row 10 | row 14 |      need a neighbour from another lane.
 *     vector 3   | row 3 | row 7 | row 11 | row 15 |
 *
 * slab.h does the transposing. It leaves successive steps in a lane's phases, and one pass over the
 * line takes two of them.
 */
#include "any_type_tmpl.h"
#include "slab.h"

/* ---- Stepping ---- */

/* The rows before those of the first vector, and after those of the last. */
static inline lanes rows_before(lanes last)
{
    return pieces_push(pieces_up(lanes_of(ORDERED_FLOOR), last), last);
}

static inline lanes rows_after(lanes first)
{
    return pieces_pull(first, pieces_down(first, lanes_of(ORDERED_FLOOR)));
}

static inline lanes best_of(lanes a, lanes b, lanes c)
{
    return lanes_max_ordered(lanes_max_ordered(a, b), c);
}

SPECIALISED void one_step(lanes *line, const lanes *cells, size_t count, size_t phase,
                          size_t phases)
{
    const lanes after = rows_after(line[0]);
    lanes before = rows_before(line[count - 1]);
    for (size_t i = 0; i < count; i++) {
        const lanes here = line[i];
        line[i] = best_of(before, here, i + 1 < count ? line[i + 1] : after) +
                  gains_of(cells[i], phase, phases);
        before = here;
    }
}

/*
 * The second step follows one vector behind the first, whose `middle` scores stay in registers.
 * Vectors go in pairs, which share the maximum of the two.
 */
SPECIALISED void two_steps(lanes *line, const lanes *cells, size_t count, size_t phase,
                           size_t phases)
{
    const size_t last = count - 1;
    const lanes first_middle =
        best_of(rows_before(line[last]), line[0], line[1]) + gains_of(cells[0], phase, phases);
    const lanes last_middle = best_of(line[last - 1], line[last], rows_after(line[0])) +
                              gains_of(cells[last], phase, phases);
    lanes before = rows_before(last_middle), middle = first_middle;
    lanes even = line[0], odd = line[1], even_cells = cells[0];
    for (size_t i = 0; i + 2 < count; i += 2) {
        const lanes next_even = line[i + 2], next_odd = line[i + 3];
        const lanes odd_cells = cells[i + 1], next_cells = cells[i + 2];
        const lanes old_pair = lanes_max_ordered(odd, next_even);
        const lanes odd_middle =
            lanes_max_ordered(old_pair, even) + gains_of(odd_cells, phase, phases);
        const lanes next_middle =
            lanes_max_ordered(old_pair, next_odd) + gains_of(next_cells, phase, phases);
        const lanes pair = lanes_max_ordered(middle, odd_middle);
        line[i] = lanes_max_ordered(pair, before) + gains_of(even_cells, phase + 1, phases);
        line[i + 1] = lanes_max_ordered(pair, next_middle) + gains_of(odd_cells, phase + 1, phases);
        before = odd_middle, middle = next_middle;
        even = next_even, odd = next_odd, even_cells = next_cells;
    }
    line[last - 1] = best_of(middle, last_middle, before) + gains_of(even_cells, phase + 1, phases);
    line[last] = best_of(middle, last_middle, rows_after(first_middle)) +
                 gains_of(cells[last], phase + 1, phases);
}

SPECIALISED void run_epoch(lanes *line, size_t stripe, const lanes *slab, size_t pitch,
                           size_t steps, size_t phases)
{
    for (size_t step = 0; step + 2 <= steps; step += 2)
        two_steps(line, slab + step / phases * pitch, stripe, step % phases, phases);
    if (steps % 2 == 1)
        one_step(line, slab + steps / phases * pitch, stripe, (steps - 1) % phases, phases);
}

/* ---- Between 64-bit scores and lanes ---- */

static void pack(const int64_t *scores, size_t rows, struct scale scale, lanes *line, size_t stripe)
{
    for (size_t i = 0; i < stripe; i++)
        line[i] = lanes_of(ORDERED_FLOOR);
    for (size_t top = 0, index = 0; scores && top < rows; top += stripe, index++) {
        const size_t count = min_size(stripe, rows - top);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            ((lane *)line)[i * LANES + index] = lane_for(scale, scores[top + i]);
    }
}

static void unpack(const lanes *line, size_t stripe, struct scale scale, size_t first, size_t end,
                   int64_t *scores)
{
    for (size_t index = first / stripe, top = index * stripe; top < end; top += stripe, index++) {
        const size_t bottom = min_size(top + stripe, end);
#pragma GCC unroll 4
        for (size_t row = max_size(top, first); row < bottom; row++)
            scores[row - first] =
                score_in(scale, ((const lane *)line)[(row - top) * LANES + index]);
    }
}

SPECIALISED enum lanes_result advance(struct gold_tile *tile, void *memory, int64_t *best,
                                      size_t phases)
{
    const size_t rows = tile->mine.grid.rows, cols = tile->mine.grid.cols;
    const size_t steps = min_size(cols, EPOCH_BYTES * phases / sizeof(lane));
    struct scale scale;
    if (!scale_for(tile, steps, phases, &scale))
        return LANES_TOO_NARROW;

    const size_t stripe = round_up(divide_up(rows, LANES), 2); /* vectors go in pairs */
    /* An odd number of cache lines, so that the slab's lines do not share cache sets. */
    const size_t pitch = (stripe * VECTOR_BYTES / CACHE_LINE | 1) * CACHE_LINE / VECTOR_BYTES;
    lanes *line = memory, *slab = line + stripe;
    fill_slab(source_of(&tile->mine, steps, phases), stripe, (char *)slab, pitch * VECTOR_BYTES);
    pack(tile->before, rows, scale, line, stripe);
    run_epoch(line, stripe, slab, pitch, steps, phases);
    scale_step(&scale, steps, phases);

    if (steps < cols) {
        unpack(line, stripe, scale, 0, rows, tile->scratch);
        tile->before = tile->scratch;
        tile->mine = mine_part(&tile->mine, steps, 0, cols - steps, rows);
        return LANES_PAUSED;
    }
    lanes highest = line[0];
    for (size_t i = 1; i < stripe; i++)
        highest = lanes_max_ordered(highest, line[i]);
    *best = score_in(scale, lanes_highest(highest));
    if (tile->after)
        unpack(line, stripe, scale, tile->keep_from, tile->keep_from + tile->kept, tile->after);
    return LANES_FINISHED;
}

enum lanes_result FOR_LANES(gold_right)(struct gold_tile *tile, void *memory, int64_t *best)
{
    return advance_any_type(tile, memory, best);
}
