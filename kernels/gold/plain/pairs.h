/*
 * Gold Mine on bytes in plain C, with the ideas of the vector kernel that a compiler can follow:
 * 16-bit scores, rebased as in gains.h, and even and odd places apart, as in line.h.
 */
#ifndef KERNELS_GOLD_PLAIN_PAIRS_H
#define KERNELS_GOLD_PLAIN_PAIRS_H

#include "strip.h"

#include <string.h>

enum {
    PAIRED_EPOCH = 128,
    PAIRED_SPREAD = UINT16_MAX - PAIRED_EPOCH * UINT8_MAX,
    CHUNK_PAIRS = CACHE_LINE, /* stepped between prefetches */
    PAIRED_PREFETCH_BYTES = 2048,
};

/* INT16_MIN stands before the first odd place and after the last even one. */
struct pairs {
    int16_t *even;
    int16_t *odd;
};

static inline void swap_pairs(struct pairs *a, struct pairs *b)
{
    const struct pairs spare = *a;
    *a = *b;
    *b = spare;
}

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

/* From pair `first` on. An odd width ends with a place off the grid, which repeats the last. */
SPECIALISED void step_rest(struct pairs from, struct pairs to, const uint8_t *cells, size_t first,
                           size_t width, uint16_t flip)
{
    const size_t end = width / 2;
    step_pairs(from.even + first, from.odd + first - 1, to.even + first, to.odd + first,
               cells + 2 * first, end - first, flip);
    if (width % 2 == 1)
        to.even[end] = to.odd[end] = (int16_t)(max_i16(from.odd[end - 1], from.even[end]) +
                                               (uint8_t)(cells[width - 1] ^ flip));
}

SPECIALISED void step_in_chunks(struct pairs from, struct pairs to, const uint8_t *cells,
                                size_t width, size_t ahead, uint16_t flip)
{
    size_t i = 0;
    for (; i + CHUNK_PAIRS <= width / 2; i += CHUNK_PAIRS) {
        prefetch(cells + 2 * i, ahead);
        prefetch(cells + 2 * i, ahead + CACHE_LINE);
        step_pairs(from.even + i, from.odd + i - 1, to.even + i, to.odd + i, cells + 2 * i,
                   CHUNK_PAIRS, flip);
    }
    if (2 * i < width)
        step_rest(from, to, cells, i, width, flip);
}

/* Puts the lowest score on INT16_MIN, unless another epoch would not fit even then. */
static inline bool rebase_pairs(struct pairs line, size_t count, int64_t *base)
{
    int16_t highest = INT16_MIN, inverse_lowest = INT16_MIN;
    for (size_t i = 0; i < count; i++) {
        highest = max_i16(highest, max_i16(line.even[i], line.odd[i]));
        inverse_lowest =
            max_i16(inverse_lowest, max_i16((int16_t)~line.even[i], (int16_t)~line.odd[i]));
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

SPECIALISED void unpack_pairs(struct pairs line, size_t first, size_t end, int64_t base,
                              int64_t sign, int64_t *restrict scores)
{
    if (first % 2 == 1)
        *scores++ = sign * (base + line.odd[first++ / 2]);
    const int16_t *even = line.even + first / 2, *odd = line.odd + first / 2;
    for (size_t i = 0; i < (end - first) / 2; i++) {
        scores[2 * i] = sign * (base + even[i]);
        scores[2 * i + 1] = sign * (base + odd[i]);
    }
    if ((end - first) % 2 == 1)
        scores[end - first - 1] = sign * (base + line.even[end / 2]);
}

/*
 * Takes a tile as far as 16 bits go, and returns how many steps that is. If it is some but not all,
 * `scores` receives the line. `memory` has room for four arrays of `pitch` bytes.
 */
SPECIALISED size_t advance_pairs(const struct gold_tile *tile, int64_t *best, int64_t *scores,
                                 char *memory, size_t pitch, char *strip, bool smallest)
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
    struct pairs from = {(int16_t *)(memory + CACHE_LINE),
                         (int16_t *)(memory + CACHE_LINE + pitch)};
    struct pairs to = {from.even + pitch, from.odd + pitch};
    from.odd[-1] = to.odd[-1] = from.even[count] = to.even[count] = INT16_MIN;
    for (size_t i = 0; i < width / 2; i++) {
        from.even[i] = (int16_t)((before ? sign * before[2 * i] : 0) - base);
        from.odd[i] = (int16_t)((before ? sign * before[2 * i + 1] : 0) - base);
    }
    if (width % 2 == 1)
        from.even[count - 1] = from.odd[count - 1] =
            (int16_t)((before ? sign * before[width - 1] : 0) - base);

    const uint16_t flip = smallest ? UINT16_MAX : 0;
    const size_t stride = mine->grid.stride;
    const uint8_t *cells = mine->grid.cells;
    const size_t ahead = divide_up(PAIRED_PREFETCH_BYTES, width) * stride;
    size_t step = 0;
    while (step < steps && (step == 0 || rebase_pairs(from, count, &base))) {
        const size_t end = min_size(step + PAIRED_EPOCH, steps);
        if (mine->down && count > 2 * CHUNK_PAIRS)
            for (; step < end; step++, swap_pairs(&from, &to))
                step_in_chunks(from, to, cells + step * stride, width, ahead, flip);
        else if (mine->down) /* a short row wants the leanest loop */
            for (; step < end; step++, swap_pairs(&from, &to))
                step_rest(from, to, cells + step * stride, 0, width, flip);
        for (; step < end; step++, swap_pairs(&from, &to))
            step_rest(from, to, cells_of_step(mine, LODE_U8, step, strip), 0, width, flip);
    }

    base -= smallest ? (int64_t)step * UINT8_MAX : 0;
    if (step < steps) {
        unpack_pairs(from, 0, width, base, sign, scores);
        return step;
    }
    int16_t highest = INT16_MIN;
    for (size_t i = 0; i < count; i++)
        highest = max_i16(highest, max_i16(from.even[i], from.odd[i]));
    *best = sign * (base + highest);
    if (tile->after)
        unpack_pairs(from, tile->keep_from, tile->keep_from + tile->kept, base, sign, tile->after);
    return step;
}

#endif
