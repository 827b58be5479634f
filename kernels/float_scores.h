/*
 * Scores of float cells.
 *
 * Outside a kernel's loops every score is an int64_t. For floats that is the bits of the sum, with
 * the sign and magnitude turned into two's complement. Such integers sort as the sums do, and 0 is
 * still zero. So tiles, threads, checkpoints and ranks compare and copy them as they do any others.
 */
#ifndef KERNELS_FLOAT_SCORES_H
#define KERNELS_FLOAT_SCORES_H

#include "cells.h"

#include <string.h>

/*
 * A cell below this is less than half the gap between the two largest floats, so adding it never
 * overflows. Fast loops test for it, which also finds NaN and the infinity that is no wall.
 */
#define SAFE_FLOAT_LIMIT 0x1p103F
#define SAFE_DOUBLE_LIMIT 0x1p970

/* The score of a path through a cell that is not allowed. It beats every other, and so is kept. */
static inline int64_t invalid_score(bool smallest)
{
    return smallest ? -INT64_MAX : INT64_MAX;
}

/* Between a sign and magnitude of so many bytes, and two's complement. It is its own inverse. */
static inline int64_t swap_sign_form(int64_t value, size_t bytes)
{
    return value >= 0 ? value : (bytes == sizeof(float) ? INT32_MIN : INT64_MIN) - value;
}

/* `sum` is exactly a value of the type. */
static inline int64_t score_of_float(lode_type type, double sum)
{
    const float narrow = type == LODE_F32 ? (float)sum : 0;
    int32_t narrow_bits;
    int64_t bits;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &sum, sizeof sum);
    return swap_sign_form(type == LODE_F32 ? narrow_bits : bits, cell_bytes(type));
}

static inline double float_of_score(lode_type type, int64_t score)
{
    const int64_t bits = swap_sign_form(score, cell_bytes(type));
    const int32_t narrow_bits = (int32_t)bits;
    float narrow;
    double sum;
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&sum, &bits, sizeof sum);
    return type == LODE_F32 ? narrow : sum;
}

/* Whether a cell is NaN, or the infinity that would beat every other. */
static inline bool cell_is_invalid(double cell, bool smallest)
{
    return !((smallest ? -cell : cell) < __builtin_inf());
}

/* A score of any type after one more cell. A wall stops even a sum that has overflowed. */
static inline int64_t score_plus(lode_type type, bool smallest, int64_t score, double cell)
{
    if (!cell_is_float(type))
        return score + (int64_t)cell;
    if (score == invalid_score(smallest) || cell_is_invalid(cell, smallest))
        return invalid_score(smallest);
    const double sum = __builtin_isinf(cell) ? 0 : float_of_score(type, score);
    return score_of_float(type, type == LODE_F32 ? (float)sum + (float)cell : sum + cell);
}

#endif
