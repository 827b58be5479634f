/*
 * Gold Mine swept down, on one line of scores, as in the ladder's rung-intrinsics. Cells are bytes
 * in the 16-bit lanes of rung-narrow, or floats. None is negative, so the zeros in the margins
 * never win. With bytes, a column's sum must stay below 2^15. Floats come from L3 and memory, so
 * they are prefetched a page ahead.
 */
#include "lines.h"

enum { CELL = CELL_BITS / 8 };

static size_t answer_bytes(size_t rows, size_t cols)
{
    (void)rows;
    return (MARGIN + cols + MARGIN) * sizeof(lane);
}

static bool solve(const struct frozen_input *input, void *answer, const void *expected)
{
    const size_t rows = input->rows, cols = input->cols;
    const uint8_t *cells = input->cells;
    fill_lanes(answer, MARGIN + cols + MARGIN, 0);
    ROLLED
    for (size_t row = 0; row < rows; row++) {
        lane *line = (lane *)answer + MARGIN;
        lanes left = lanes_load(line - 1);
        ROLLED
        for (const lane *const end = line + cols; line < end; line += STRIDE) {
            OPAQUE(line);
            OPAQUE(cells);
            UNROLL
            for (size_t i = 0; FLOAT_CELLS && i < (size_t)STRIDE * CELL; i += CACHE_LINE)
                prefetch(cells, i + PAGE);
            UNROLL
            for (size_t i = 0; i < STRIDE; i += LANES) {
                const uint8_t *from = cells + i * CELL;
                const lanes gains = FLOAT_CELLS ? lanes_load(from) : lanes_from_bytes(from);
                lanes_store(line + i, lanes_sum(best_above(line + i, &left), gains));
            }
            cells += (size_t)STRIDE * CELL;
        }
    }
    return are_same(answer, expected, answer_bytes(rows, cols));
}

const struct frozen_kernel FOR_CELLS(frozen_gold) = {sizeof(lane), answer_bytes, solve};
