/*
 * The vocabulary of lanes.h in plain C, at any width. It is slow, and serves to check the kernels
 * at the width of AVX-512 on a CPU without it. As there, a mask has one bit a lane.
 */
#ifndef KERNELS_SIMD_PORTABLE_H
#define KERNELS_SIMD_PORTABLE_H

typedef unsigned_lane lanes __attribute__((vector_size(VECTOR_BITS / 8)));
typedef uint8_t byte_lanes __attribute__((vector_size(VECTOR_BITS / 8)));
typedef uint64_t byte_sums __attribute__((vector_size(VECTOR_BITS / 8)));
typedef uint64_t lane_mask;

enum {
    PIECES = VECTOR_BITS / 128,
    LANES_A_PIECE = 128 / LANE_BITS,
    ALL_LANES = VECTOR_BITS / LANE_BITS,
    ALL_BYTES = VECTOR_BITS / 8,
};

static inline lane_mask lanes_greater(lanes a, lanes b)
{
    lane_mask mask = 0;
    for (size_t i = 0; i < ALL_LANES; i++)
        mask |= (lane_mask)((lane)a[i] > (lane)b[i]) << i;
    return mask;
}

static inline lane_mask lanes_equal(lanes a, lanes b)
{
    return ~(lanes_greater(a, b) | lanes_greater(b, a));
}

static inline lanes lanes_select(lane_mask mask, lanes a, lanes b)
{
    for (size_t i = 0; i < ALL_LANES; i++)
        a[i] = mask >> i & 1 ? a[i] : b[i];
    return a;
}

static inline lanes lanes_where(lane_mask mask, lanes a)
{
    return lanes_select(mask, a, (lanes){0});
}

static inline lanes lanes_shift_out(lanes a, lanes counts)
{
    return (a >> (counts % LANE_BITS)) & (lanes)(counts < LANE_BITS);
}

static inline lanes lanes_high_byte(lanes a)
{
    return a >> (LANE_BITS - 8);
}

static inline lanes lanes_less_one(lanes a, lane_mask mask)
{
    return lanes_select(mask, a - 1, a);
}

static inline bool mask_any(lane_mask mask)
{
    return mask << (64 - ALL_LANES) != 0;
}

static inline lanes lanes_max(lanes a, lanes b)
{
    for (size_t i = 0; i < ALL_LANES; i++)
        a[i] = (lane)a[i] > (lane)b[i] ? a[i] : b[i];
    return a;
}

static inline lanes lanes_min(lanes a, lanes b)
{
    return ~lanes_max(~a, ~b);
}

#if FLOAT_CELLS
static inline lane_mask floats_less(lanes a, lanes b)
{
    return lanes_greater((lanes){0}, (lanes)((floats)a < (floats)b));
}

static inline lane_mask floats_both_less(lanes a, lanes b, lanes limit)
{
    return floats_less(a, limit) & floats_less(b, limit);
}
#endif

static inline lanes lanes_max_ordered(lanes a, lanes b)
{
#if FLOAT_CELLS
    return lanes_select(floats_less(b, a), a, b);
#else
    return lanes_max(a, b);
#endif
}

static inline lanes lanes_min_magnitude(lanes limit, lanes a)
{
    a = lanes_max(a, -a);
    for (size_t i = 0; i < ALL_LANES; i++)
        a[i] = limit[i] < a[i] ? limit[i] : a[i];
    return a;
}

static inline lanes lanes_widen(const void *from, size_t bytes)
{
    lanes widened = {0};
    for (size_t i = 0; i < ALL_LANES; i++)
        memcpy((char *)&widened + i * sizeof(lane), (const char *)from + i * bytes, bytes);
    return widened;
}

static inline lanes lanes_from_bytes(const uint8_t *bytes)
{
    return lanes_widen(bytes, 1);
}

static inline lanes every_second(lanes a, lanes b, size_t first)
{
    lanes chosen = {0};
    for (size_t i = 0, from = first; i < ALL_LANES; i++, from += 2)
        chosen[i] = from < ALL_LANES ? a[from] : b[from - ALL_LANES];
    return chosen;
}

static inline lanes lanes_even(lanes a, lanes b)
{
    return every_second(a, b, 0);
}

static inline lanes lanes_odd(lanes a, lanes b)
{
    return every_second(a, b, 1);
}

static inline lanes bytes_max(lanes a, lanes b)
{
    const lanes greater = (lanes)((byte_lanes)a > (byte_lanes)b);
    return (a & greater) | (b & ~greater);
}

static inline lanes bytes_min(lanes a, lanes b)
{
    return ~bytes_max(~a, ~b);
}

static inline lanes bytes_add_saturating(lanes a, lanes b)
{
    return (lanes)((byte_lanes)a + (byte_lanes)bytes_min(~a, b));
}

/* In each group of `size` lanes, those from `first` on of `low` followed by `high`. */
static inline lanes slid_across(lanes low, lanes high, size_t first, size_t size)
{
    lanes window = {0};
    for (size_t i = 0; i < ALL_LANES; i++)
        window[i] = i % size + first < size ? low[i + first] : high[i + first - size];
    return window;
}

static inline lanes lanes_up(lanes before, lanes a)
{
    return slid_across(before, a, ALL_LANES - 1, ALL_LANES);
}

static inline lanes lanes_down(lanes a, lanes after)
{
    return slid_across(a, after, 1, ALL_LANES);
}

static inline lanes pieces_push(lanes before, lanes a)
{
    return slid_across(before, a, LANES_A_PIECE - 1, LANES_A_PIECE);
}

static inline lanes pieces_after(lanes before, lanes a)
{
    return slid_across(before, a, ALL_LANES - LANES_A_PIECE, ALL_LANES);
}

static inline lanes zip_from(lanes a, lanes b, size_t first)
{
    lanes zipped = {0};
    for (size_t i = 0; i < ALL_LANES; i++) {
        const size_t from = i - i % LANES_A_PIECE + first + i % LANES_A_PIECE / 2;
        zipped[i] = i % 2 ? b[from] : a[from];
    }
    return zipped;
}

static inline lanes pieces_zip_low(lanes a, lanes b)
{
    return zip_from(a, b, 0);
}

static inline lanes pieces_zip_high(lanes a, lanes b)
{
    return zip_from(a, b, LANES_A_PIECE / 2);
}

static inline lanes pieces_pick(lanes table, lanes indices)
{
    const byte_lanes from = (byte_lanes)table;
    byte_lanes picked = (byte_lanes)indices;
    for (size_t i = 0; i < ALL_BYTES; i++)
        picked[i] = picked[i] >= 128 ? 0 : from[i - i % 16 + picked[i] % 16];
    return (lanes)picked;
}

static inline byte_sums pieces_sum_bytes(lanes a)
{
    const byte_lanes bytes = (byte_lanes)a;
    byte_sums sums = {0};
    for (size_t i = 0; i < ALL_BYTES; i++)
        sums[i / 8] += bytes[i];
    return sums;
}

static inline lanes pieces_load(const char *const from[PIECES])
{
    lanes loaded = {0};
    for (size_t piece = 0; piece < PIECES; piece++)
        memcpy((char *)&loaded + 16 * piece, from[piece], 16);
    return loaded;
}

static inline void pieces_gather(const char *const from[PIECES], lanes to[PIECES / 2])
{
    for (size_t i = 0; i < PIECES / 2; i++)
        for (size_t piece = 0; piece < PIECES; piece++)
            memcpy((char *)&to[i] + 16 * piece, from[piece] + 16 * i, 16);
}

#endif
