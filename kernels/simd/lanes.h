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
 *     lanes_from_bytes(bytes)         LANES unsigned bytes, one a lane
 *
 * A register is PIECES pieces of 16 bytes, and moving bytes within a piece is cheapest. The scalar
 * header has none of these:
 *
 *     pieces_zip_low, pieces_zip_high interleave the lanes of half of each piece of a and b
 *     pieces_pick(table, indices)     bytes by index; 0 for a negative index
 *     pieces_push(before, a)          each piece up one lane, behind the last lane of before's
 *     pieces_pull(a, after)           each piece down one lane, then the first lane of after's
 *     pieces_up, pieces_down          whole pieces moved by one; a uniform `fill` takes the gap
 *     pieces_sum_bytes(a)             the sum of each 8 bytes, in 64 bits
 *     pieces_load, pieces_store       each piece at its own address
 *     bytes_max                       of unsigned bytes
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

#if LANE_BITS == 64
/* These are the bits of positive normal doubles, which sort as integers do. AVX2 has a maximum of
 * doubles, and none of 64-bit integers. */
#define ORDERED_FLOOR ((lane)0x0010000000000000)
#define ORDERED_CEILING ((lane)0x7fefffffffffffff)
#else
#define ORDERED_FLOOR LANE_MIN
#define ORDERED_CEILING LANE_MAX
#endif

#if VECTOR_BITS == 512
#include "avx512.h"
#elif VECTOR_BITS == 256
#include "avx2.h"
#else
#include "scalar.h"
#endif

enum { VECTOR_BYTES = sizeof(lanes), LANES = VECTOR_BYTES / sizeof(lane) };

static inline lanes lanes_of(int64_t value)
{
    return (lanes){0} + (unsigned_lane)value;
}

static inline lanes lanes_load(const void *from)
{
    lanes loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

static inline void lanes_store(void *to, lanes stored)
{
    memcpy(to, &stored, sizeof stored);
}

/* Reads only `bytes` bytes, and leaves the rest 0. */
static inline lanes lanes_load_first(const void *from, size_t bytes)
{
    lanes loaded = {0};
    memcpy(&loaded, from, bytes);
    return loaded;
}

/* All ones in the first `bytes` bytes. */
static inline lanes first_bytes(size_t bytes)
{
    static const int64_t ones_then_zeros[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    return lanes_load((const char *)ones_then_zeros + sizeof ones_then_zeros / 2 - bytes);
}

/* 0, 1, 2, ... */
static inline lanes lanes_counting(void)
{
    lane counting[LANES];
    for (size_t i = 0; i < LANES; i++)
        counting[i] = (lane)i;
    return lanes_load(counting);
}

static inline lane lanes_highest(lanes all)
{
    lane each[LANES], highest = LANE_MIN;
    lanes_store(each, all);
    for (size_t i = 0; i < LANES; i++)
        highest = (lane)(each[i] > highest ? each[i] : highest);
    return highest;
}

static inline lane lanes_lowest(lanes all)
{
    return (lane)~lanes_highest(~all);
}

#endif
