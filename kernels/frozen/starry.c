/*
 * Starry Field in the planes of ladder/planes.h: a line of scores for each count of stars. Every
 * plane that a row could reach is stepped. The answer is a spare line and then the planes, each
 * with its margins.
 *
 * A board has at most 1024 rows, so a path gains less than 254 * 1024^2 < 2^30, and a state that
 * starts as UNREACHED stays negative.
 */
#include "lines.h"

enum { STAR = 255, UNREACHED = -(1 << 30) };

static size_t answer_bytes(size_t rows, size_t cols)
{
    return (rows + 2) * (MARGIN + cols + MARGIN) * sizeof(lane);
}

/* `below` holds the best scores above each square in the plane below, and takes this plane's. */
static inline void step_plane(lane *plane, lane *below, const uint8_t *squares, size_t cols,
                              lanes multiplier)
{
    lanes left = lanes_load(plane - 1);
    ROLLED
    for (const lane *const end = plane + cols; plane < end;) {
        OPAQUE(plane);
        OPAQUE(below);
        OPAQUE(squares);
        UNROLL
        for (size_t i = 0; i < STRIDE; i += LANES) {
            const lanes square = lanes_from_bytes(squares + i), best = best_above(plane + i, &left);
            lanes_store(plane + i, lanes_select(lanes_equal(square, lanes_of(STAR)),
                                                lanes_load(below + i), best + square * multiplier));
            lanes_store(below + i, best);
        }
        plane += STRIDE, below += STRIDE, squares += STRIDE;
    }
}

static bool solve(const struct frozen_input *input, void *answer, const void *expected)
{
    const size_t rows = input->rows, cols = input->cols, pitch = MARGIN + cols + MARGIN;
    lane *spare = (lane *)answer + MARGIN, *planes = spare + pitch;
    fill_lanes(answer, (rows + 2) * pitch, UNREACHED);
    fill_lanes(planes, cols, 0);
    ROLLED
    for (size_t row = 0; row < rows; row++) {
        fill_lanes(spare, cols, UNREACHED);
        ROLLED
        for (size_t stars = 0; stars <= row + 1; stars++)
            step_plane(planes + stars * pitch, spare, (const uint8_t *)input->cells + row * cols,
                       cols, lanes_of((int64_t)stars + 1));
    }
    return are_same(answer, expected, answer_bytes(rows, cols));
}

const struct frozen_kernel FOR_LANES(frozen_starry) = {sizeof(lane), answer_bytes, solve};
