/*
 * The kernels of the score and the soak. They are frozen: a faster kernel would raise the score of
 * every machine, so any change here needs a new SCORE_VERSION, and a test enforces that.
 *
 * Each is written once in the vocabulary of lanes.h, and knows nothing of the CPU. None branches on
 * a cell, so its time does not depend on the input. The loops are unrolled by hand, so that
 * compilers have little to decide.
 */
#ifndef KERNELS_FROZEN_FROZEN_H
#define KERNELS_FROZEN_FROZEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rows lie back to back, and `cols` is a multiple of 128. */
struct frozen_input {
    const void *cells;
    const uint8_t *colours; /* of Fishing */
    size_t rows;
    size_t cols;
};

/* An answer is all the scores that a solve leaves. Every instruction set gives the same bytes. */
struct frozen_kernel {
    size_t lane_bytes;
    size_t (*answer_bytes)(size_t rows, size_t cols);
    /* Fills in `answer`, and returns whether it equals `expected`. */
    bool (*solve)(const struct frozen_input *input, void *answer, const void *expected);
};

#endif
