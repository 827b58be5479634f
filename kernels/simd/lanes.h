/*
 * The vector vocabulary: `lanes` is one register of LANE_BITS-bit integers.
 *
 * The operators + - * & | ^ ~ << >> work lane by lane, and wrap like unsigned integers. The header
 * of each instruction set adds what C has no operator for, under the same names:
 *
 *     lanes_max, lanes_min            of signed lanes
 *     lanes_max_ordered               of lanes from ORDERED_FLOOR to ORDERED_CEILING; may be faster
 *     lanes_greater, lanes_equal      a lane_mask, which also has & | ~
 *     lanes_select(mask, a, b)        a where the mask is set, b elsewhere
 *     lanes_where(mask, a)            a where the mask is set, 0 elsewhere
 *     mask_any(mask)
 *     lanes_shift_out(a, counts)      a >> counts, which may be all the bits; from 32 bits
 *     lanes_from_bytes(bytes)         LANES unsigned bytes, one a lane
 *
 * With FLOAT_CELLS the ordered lanes hold floats, from minus infinity up. Then there are also:
 *
 *     floats_less(a, b)               a lane_mask, which is clear for NaN
 *     floats_both_less(a, b, limit)   the same
 *
 * The scalar header has none of the rest:
 *
 *     lanes_up(before, a)             every lane up one, behind the last lane of `before`
 *     lanes_down(a, after)            every lane down one, then the first lane of `after`
 *     lanes_even(a, b), lanes_odd     every second lane of a and then of b; from 32 bits
 *     lanes_widen(from, bytes)        LANES unsigned integers of 1, 2 or 4 bytes, one a lane
 *     lanes_high_byte(a)              a >> 8, of 16-bit lanes; best for a vector in memory
 *     lanes_less_one(a, mask)         a - 1 where the mask is set
 *     lanes_min_magnitude(limit, a)   the lesser of `limit` and |a|, unsigned; up to 32 bits
 *     bytes_max, bytes_min, bytes_add_saturating      of unsigned bytes
 *
 * A register is PIECES pieces of 16 bytes, and moving bytes within a piece is cheapest:
 *
 *     pieces_zip_low, pieces_zip_high interleave the lanes of half of each piece of a and b
 *     pieces_pick(table, indices)     bytes by index; 0 for a negative index
 *     pieces_push(before, a)          each piece up one lane, behind the last lane of before's
 *     pieces_after(before, a)         whole pieces up one, behind the last piece of `before`
 *     pieces_sum_bytes(a)             the sum of each 8 bytes, in 64 bits
 *     pieces_load(from)               each piece from its own address
 *     pieces_gather(from, to)         to[i] gets the i-th piece at each address, of PIECES / 2
 */
#ifndef KERNELS_SIMD_LANES_H
#define KERNELS_SIMD_LANES_H

#include "variant.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if LANE_BITS == 8
typedef int8_t lane;
typedef uint8_t unsigned_lane;
#elif LANE_BITS == 16
typedef int16_t lane;
typedef uint16_t unsigned_lane;
#elif LANE_BITS == 32
typedef int32_t lane;
typedef uint32_t unsigned_lane;
#else
typedef int64_t lane;
typedef uint64_t unsigned_lane;
#endif

#define LANE_MAX ((lane)((unsigned_lane)-1 >> 1))
#define LANE_MIN ((lane)(-LANE_MAX - 1))

#if FLOAT_CELLS
#define ORDERED_FLOOR ((lane)((unsigned_lane)-1 << (LANE_BITS == 32 ? 23 : 52)))
#define ORDERED_CEILING (ORDERED_FLOOR & LANE_MAX)
#if LANE_BITS == 32
typedef float float_lane;
#else
typedef double float_lane;
#endif
#if VECTOR_BITS
typedef float_lane floats __attribute__((vector_size(VECTOR_BITS / 8)));
#else
typedef float_lane floats __attribute__((vector_size(LANE_BITS / 8)));
#endif
#elif LANE_BITS == 64
/* These are the bits of positive normal doubles, which sort as integers do. AVX2 has a maximum of
 * doubles, and none of 64-bit integers. */
#define ORDERED_FLOOR ((lane)0x0010000000000000)
#define ORDERED_CEILING ((lane)0x7fefffffffffffff)
#else
#define ORDERED_FLOOR LANE_MIN
#define ORDERED_CEILING LANE_MAX
#endif

#ifdef VOCABULARY
#include VOCABULARY
#else
#include "scalar.h"
#endif

/* Makes the compiler finish a vector here, and forget where it came from. */
#if VECTOR_BITS && !defined(LODE_EMULATED)
#define IN_REGISTER(vector) __asm__ volatile("" : "+v"(vector))
#else
#define IN_REGISTER(vector) (void)(vector)
#endif

enum { VECTOR_BYTES = sizeof(lanes), LANES = VECTOR_BYTES / sizeof(lane), PIECE_BYTES = 16 };

static inline lanes lanes_of(int64_t value)
{
    return (lanes){0} + (unsigned_lane)value;
}

/* These two are for ordered lanes, whatever they hold. */
static inline lanes lanes_sum(lanes a, lanes b)
{
#if FLOAT_CELLS
    return (lanes)((floats)a + (floats)b);
#else
    return a + b;
#endif
}

static inline lane_mask lanes_greater_ordered(lanes a, lanes b)
{
#if FLOAT_CELLS
    return floats_less(b, a);
#else
    return lanes_greater(a, b);
#endif
}

static inline lanes lanes_load(const void *from)
{
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

/* For a vector that is used twice, which gcc would otherwise load twice. */
static inline lanes lanes_load_once(const void *from)
{
    lanes loaded = lanes_load(from);
    IN_REGISTER(loaded);
    return loaded;
}

static inline void lanes_store(void *to, lanes stored)
{
    memcpy(to, &stored, sizeof stored);
}

/* A window of WINDOW bytes of all ones, with as many zeros on each side. Masks are cut from it. */
enum { WINDOW = 256 };
static inline const char *window_of_ones(void)
{
    static const int64_t bytes[3][WINDOW / 8] = {[1] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                                        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
                                                        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1}};
    return (const char *)bytes + WINDOW;
}

/* All ones in the first `bytes` bytes, which may be up to WINDOW. */
static inline lanes first_bytes(size_t bytes)
{
    return lanes_load(window_of_ones() + WINDOW - bytes);
}

/* 0, 1, 2, ... */
static inline lanes lanes_counting(void)
{
    lane counting[LANES];
    for (size_t i = 0; i < LANES; i++)
        counting[i] = (lane)i;
    return lanes_load(counting);
}

/* 0, 1, 2, ... in bytes. */
static inline lanes bytes_counting(void)
{
    static const uint64_t counting[] = {0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110,
                                        0x1f1e1d1c1b1a1918, 0x2726252423222120, 0x2f2e2d2c2b2a2928,
                                        0x3736353433323130, 0x3f3e3d3c3b3a3938};
    return lanes_load(counting);
}

#if VECTOR_BITS
/* The index-th unsigned field of each lane, of whole bytes. One shuffle does for a shift and a
 * mask. */
SPECIALISED lanes lanes_field(lanes a, size_t index, size_t bits)
{
    const lanes mask = lanes_of((int64_t)(UINT64_MAX >> (64 - bits)));
    if (index == 0)
        return a & mask;
    if ((index + 1) * bits == LANE_BITS)
        return a >> (index * bits);
    return pieces_pick(a, (bytes_counting() >> (index * bits) & mask) | ~mask);
}
#endif

SPECIALISED lane lanes_highest(lanes all)
{
    lane each[LANES], highest = LANE_MIN;
    lanes_store(each, all);
    for (size_t i = 0; i < LANES; i++)
        highest = (lane)(each[i] > highest ? each[i] : highest);
    return highest;
}

/* An integer that sorts as an ordered lane does, and the other way round. */
static inline lane sort_key(lane ordered)
{
    return (lane)(FLOAT_CELLS && ordered < 0 ? ordered ^ LANE_MAX : ordered);
}

SPECIALISED lane lanes_highest_ordered(lanes all)
{
    const lanes magnitudes =
        lanes_where(lanes_greater(lanes_of(0), all), lanes_of(FLOAT_CELLS ? LANE_MAX : 0));
    return sort_key(lanes_highest(all ^ magnitudes));
}

#if LANE_BITS == 8
SPECIALISED uint8_t bytes_highest(lanes bytes)
{
    return (uint8_t)(lanes_highest(bytes ^ 0x80) ^ 0x80);
}
#endif

static inline lane lanes_lowest(lanes all)
{
    return (lane)~lanes_highest(~all);
}

#endif
