/* Loading a board's squares into lanes, with zeros beside the board. */
#ifndef KERNELS_STARRY_SQUARES_H
#define KERNELS_STARRY_SQUARES_H

#include "simd/lanes.h"
#include "starry.h"

/* The LANES squares of a row from `col` on, of which at least one is on the board. */
static inline lanes load_squares(const lode_grid *board, size_t row, ptrdiff_t col)
{
    const ptrdiff_t cols = (ptrdiff_t)board->cols, start = (ptrdiff_t)(row * board->stride) + col;
    const uint8_t *cells = board->cells;
    if (col >= 0 && col + LANES <= cols)
        return lanes_from_bytes(cells + start);

    const ptrdiff_t first = max_i64(-col, 0), end = min_i64(cols - col, LANES);
    if (start >= 0 && start + LANES <= (ptrdiff_t)((board->rows - 1) * board->stride) + cols) {
        const lanes counting = lanes_counting();
        const lane_mask on_board =
            lanes_greater(counting, lanes_of(first - 1)) & lanes_greater(lanes_of(end), counting);
        return lanes_where(on_board, lanes_from_bytes(cells + start));
    }
    uint8_t copy[LANES] = {0};
    for (ptrdiff_t i = first; i < end; i++)
        copy[i] = cells[start + i];
    return lanes_from_bytes(copy);
}

/* The processor's own prefetcher does not foresee a move up from row to row. */
enum { AHEAD_ROWS = 2 };

static inline void prefetch_squares(const lode_grid *board, size_t row, size_t first, size_t end)
{
    const void *squares = grid_part(board, row, 0, 1, 1).cells;
    for (size_t col = first; col < end; col += CACHE_LINE)
        prefetch_far(squares, col);
}

static inline lanes best_of_three(const lane *first)
{
    return lanes_max(lanes_max(lanes_load(first), lanes_load(first + 2)), lanes_load(first + 1));
}

int FOR_LANES(starry_prepass)(const lode_grid *board, struct starry_suffix_limits *limits,
                              void *scratch);
starry_trace_fn FOR_LANES(starry_trace);

#endif
