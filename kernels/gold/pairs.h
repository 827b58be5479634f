/*
 * Gold Mine on bytes in plain C, with the ideas of the vector kernel that a compiler can follow:
 * 16-bit scores, rebased as in gains.h, and even and odd places apart, as in line.h.
 */
#ifndef KERNELS_GOLD_PAIRS_H
#define KERNELS_GOLD_PAIRS_H

#include "strip.h"

#include <string.h>

enum {
    PAIRED_EPOCH = 128,
    PAIRED_SPREAD = UINT16_MAX - PAIRED_EPOCH * UINT8_MAX,
    PAIRS_A_PREFETCH = 2 * CACHE_LINE,
    PAIRED_PREFETCH_BYTES = 4096,
};

/* INT16_MIN stands before the first odd place and after the last even one. */
struct pairs {
    int16_t *even;
    int16_t *odd;
};

static inline int16_t max_i16(int16_t a, int16_t b)
{
    return (int16_t)(a > b ? a : b);
}

SPECIALISED void step_pairs(const int16_t *restrict even, const int16_t *restrict odd_before,
                            int16_t *restrict new_even, int16_t *restrict new_odd,
                            const uint8_t *restrict cells, size_t count, uint16_t flip)
{
    const int first_shift = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 8;
    for (size_t i = 0; i < count; i++) {
        uint16_t two;
        memcpy(&two, cells + 2 * i, sizeof two);
        two ^= flip;
        const int16_t shared = max_i16(odd_before[i + 1], even[i]);
        new_even[i] = (int16_t)(max_i16(shared, odd_before[i]) + (two >> first_shift & 255));
        new_odd[i] = (int16_t)(max_i16(shared, even[i + 1]) + (two >> (8 - first_shift) & 255));
    }
}

/* An odd width ends with a place off the grid, which simply repeats the last real one. */
SPECIALISED void step_line(struct pairs from, struct pairs to, const uint8_t *cells, size_t width,
                           size_t ahead, uint16_t flip)
{
    size_t i = 0;
    for (; ahead && i + PAIRS_A_PREFETCH <= width / 2; i += PAIRS_A_PREFETCH) {
        for (size_t line = 0; line < 2 * PAIRS_A_PREFETCH; line += CACHE_LINE)
            prefetch_far(cells, ahead + 2 * i + line);
        step_pairs(from.even + i, from.odd + i - 1, to.even + i, to.odd + i, cells + 2 * i,
                   PAIRS_A_PREFETCH, flip);
    }
    step_pairs(from.even + i, from.odd + i - 1, to.even + i, to.odd + i, cells + 2 * i,
               width / 2 - i, flip);
    if (width % 2 == 1) {
        i = width / 2;
        to.even[i] = to.odd[i] =
            (int16_t)(max_i16(from.odd[i - 1], from.even[i]) + (uint8_t)(cells[width - 1] ^ flip));
    }
}

/* Puts the lowest score on INT16_MIN, unless another epoch would not fit even then. */
static inline bool rebase_pairs(struct pairs line, size_t count, int64_t *base)
{
    int16_t highest = INT16_MIN, inverse_lowest = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        highest = max_i16(highest, max_i16(line.even[i], line.odd[i]));
        inverse_lowest = max_i16(inverse_lowest, max_i16((int16_t)~line.even[i], (int16_t)~line.odd[i]));
    }
    const int lowest = ~inverse_lowest, rise = lowest - INT16_MIN;
    if (highest - lowest > PAIRED_SPREAD)
        return false;
    for (size_t i = 0; i < count; i++)
        line.even[i] = (int16_t)(line.even[i] - rise);
    for (size_t i = 0; i < count; i++)
        line.odd[i] = (int16_t)(line.odd[i] - rise);
    *base += rise;
    return true;
}

/*
 * Takes a tile as far as 16 bits go, and returns how many steps that is. Unless it is none, `scores`
 * receives the line. `memory` has room for four arrays of `pitch` bytes.
 */
SPECIALISED size_t advance_pairs(const struct gold_tile *tile, int64_t *scores, char *memory,
                                 size_t pitch, char *strip, bool smallest)
{
    const struct mine *mine = &tile->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine), count = divide_up(width, 2);
    const int64_t *before = tile->before, sign = smallest ? -1 : 1;
    int64_t least = before ? sign * before[0] : 0, most = least;
    for (size_t i = 0; before && i < width; i++) {
        least = min_i64(least, sign * before[i]);
        most = max_i64(most, sign * before[i]);
    }
    if (most - least > PAIRED_SPREAD)
        return 0;

    int64_t base = least - INT16_MIN;
    struct pairs from = {(int16_t *)(memory + CACHE_LINE), (int16_t *)(memory + CACHE_LINE + pitch)};
    struct pairs to = {from.even + pitch, from.odd + pitch};
    from.odd[-1] = to.odd[-1] = from.even[count] = to.even[count] = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        from.even[i] = (int16_t)((before ? sign * before[2 * i] : 0) - base);
        from.odd[i] = (int16_t)((before ? sign * before[min_size(2 * i + 1, width - 1)] : 0) - base);
    }

    const size_t ahead = mine->down ? divide_up(PAIRED_PREFETCH_BYTES, width) * mine->grid.stride : 0;
    size_t step = 0;
    for (; step < steps; step++) {
        if (step > 0 && step % PAIRED_EPOCH == 0 && !rebase_pairs(from, count, &base))
            break;
        step_line(from, to, cells_of_step(mine, LODE_U8, step, strip), width, ahead,
                  smallest ? UINT16_MAX : 0);
        const struct pairs spare = from;
        from = to;
        to = spare;
    }

    base -= smallest ? (int64_t)step * UINT8_MAX : 0;
    for (size_t i = 0; i < count; i++) {
        scores[2 * i] = sign * (base + from.even[i]);
        scores[2 * i + 1] = sign * (base + from.odd[i]);
    }
    return step;
}

#endif
