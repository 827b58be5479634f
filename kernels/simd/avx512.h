/* The vocabulary of lanes.h for AVX-512 F, BW, DQ and VL. */
#ifndef KERNELS_SIMD_AVX512_H
#define KERNELS_SIMD_AVX512_H

#include <immintrin.h>

typedef unsigned_lane lanes __attribute__((vector_size(64)));

/* One bit a lane. */
#if LANE_BITS == 8
typedef __mmask64 lane_mask;
#elif LANE_BITS == 16
typedef __mmask32 lane_mask;
#elif LANE_BITS == 32
typedef __mmask16 lane_mask;
#else
typedef __mmask8 lane_mask;
#endif

enum { PIECES = 4 };

/* EPI(_mm512_cmpgt, _mask) is _mm512_cmpgt_epi16_mask for 16-bit lanes. */
#define PASTE_EP(name, kind, bits, suffix) name##_ep##kind##bits##suffix
#define EXPAND_EP(name, kind, bits, suffix) PASTE_EP(name, kind, bits, suffix)
#define EPI(name, suffix) EXPAND_EP(name, i, LANE_BITS, suffix)
#define EPU(name) EXPAND_EP(name, u, LANE_BITS, )

static inline lane_mask lanes_greater(lanes a, lanes b)
{
    return EPI(_mm512_cmpgt, _mask)((__m512i)a, (__m512i)b);
}

static inline lane_mask lanes_equal(lanes a, lanes b)
{
    return EPI(_mm512_cmpeq, _mask)((__m512i)a, (__m512i)b);
}

static inline lanes lanes_select(lane_mask mask, lanes a, lanes b)
{
    return (lanes)EPI(_mm512_mask_blend, )(mask, (__m512i)b, (__m512i)a);
}

static inline lanes lanes_where(lane_mask mask, lanes a)
{
    return (lanes)EPI(_mm512_maskz_mov, )(mask, (__m512i)a);
}

#if LANE_BITS >= 32
static inline lanes lanes_shift_out(lanes a, lanes counts)
{
    return (lanes)EPI(_mm512_srlv, )((__m512i)a, (__m512i)counts);
}
#endif

static inline bool mask_any(lane_mask mask)
{
    return mask != 0;
}

static inline lanes lanes_max(lanes a, lanes b)
{
    return (lanes)EPI(_mm512_max, )((__m512i)a, (__m512i)b);
}

static inline lanes lanes_min(lanes a, lanes b)
{
    return (lanes)EPI(_mm512_min, )((__m512i)a, (__m512i)b);
}

#if FLOAT_CELLS && LANE_BITS == 32
#define FLOATS(name, suffix) name##_ps##suffix
#elif FLOAT_CELLS
#define FLOATS(name, suffix) name##_pd##suffix
#endif

static inline lanes lanes_max_ordered(lanes a, lanes b)
{
#if FLOAT_CELLS
    return (lanes)FLOATS(_mm512_max, )((floats)a, (floats)b);
#else
    return lanes_max(a, b);
#endif
}

#if FLOAT_CELLS
static inline lane_mask floats_less(lanes a, lanes b)
{
    return FLOATS(_mm512_cmp, _mask)((floats)a, (floats)b, _CMP_LT_OQ);
}

static inline lane_mask floats_both_less(lanes a, lanes b, lanes limit)
{
    return FLOATS(_mm512_mask_cmp, _mask)(floats_less(a, limit), (floats)b, (floats)limit,
                                          _CMP_LT_OQ);
}
#endif

static inline lanes lanes_min_magnitude(lanes limit, lanes a)
{
    return (lanes)EPU(_mm512_min)((__m512i)limit, EPI(_mm512_abs, )((__m512i)a));
}

static inline lanes lanes_high_byte(lanes a)
{
    return (lanes)_mm512_srli_epi16((__m512i)a, 8);
}

static inline lanes lanes_less_one(lanes a, lane_mask mask)
{
    return lanes_select(mask, a - 1, a);
}

static inline lanes lanes_from_bytes(const uint8_t *bytes)
{
#if LANE_BITS == 8
    return (lanes)_mm512_loadu_si512(bytes);
#elif LANE_BITS == 16
    return (lanes)_mm512_cvtepu8_epi16(_mm256_loadu_si256((const void *)bytes));
#elif LANE_BITS == 32
    return (lanes)_mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)bytes));
#else
    /* A broadcast, since gcc 12 crashes when it folds a mask into a plain 8-byte load here. */
    int64_t eight;
    memcpy(&eight, bytes, sizeof eight);
    return (lanes)_mm512_cvtepu8_epi64(_mm_set1_epi64x(eight));
#endif
}

SPECIALISED lanes lanes_widen(const void *from, size_t bytes)
{
#if LANE_BITS == 32
    if (bytes == 2)
        return (lanes)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
#elif LANE_BITS == 64
    if (bytes == 2 || bytes == 4)
        return (lanes)(bytes == 2 ? _mm512_cvtepu16_epi64(_mm_loadu_si128(from))
                                  : _mm512_cvtepu32_epi64(_mm256_loadu_si256(from)));
#endif
    return bytes == 1 ? lanes_from_bytes(from) : (lanes)_mm512_loadu_si512(from);
}

#if LANE_BITS >= 32
static inline lanes every_second(lanes a, lanes b, unsigned_lane first)
{
#if LANE_BITS == 32
    const lanes even = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
#else
    const lanes even = {0, 2, 4, 6, 8, 10, 12, 14};
#endif
    return (lanes)EPI(_mm512_permutex2var, )((__m512i)a, (__m512i)(even + first), (__m512i)b);
}

static inline lanes lanes_even(lanes a, lanes b)
{
    return every_second(a, b, 0);
}

static inline lanes lanes_odd(lanes a, lanes b)
{
    return every_second(a, b, 1);
}
#endif

static inline lanes bytes_max(lanes a, lanes b)
{
    return (lanes)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

static inline lanes bytes_min(lanes a, lanes b)
{
    return (lanes)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

static inline lanes bytes_add_saturating(lanes a, lanes b)
{
    return (lanes)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}

static inline lanes pieces_push(lanes before, lanes a)
{
    return (lanes)_mm512_alignr_epi8((__m512i)a, (__m512i)before, 16 - LANE_BITS / 8);
}

static inline lanes pieces_after(lanes before, lanes a)
{
    return (lanes)_mm512_alignr_epi64((__m512i)a, (__m512i)before, 6);
}

static inline lanes lanes_up(lanes before, lanes a)
{
#if LANE_BITS >= 32
    return (lanes)_mm512_alignr_epi32((__m512i)a, (__m512i)before, 16 - LANE_BITS / 32);
#else
    return pieces_push(pieces_after(before, a), a);
#endif
}

static inline lanes lanes_down(lanes a, lanes after)
{
#if LANE_BITS >= 32
    return (lanes)_mm512_alignr_epi32((__m512i)after, (__m512i)a, LANE_BITS / 32);
#else
    const __m512i next_pieces = _mm512_alignr_epi64((__m512i)after, (__m512i)a, 2);
    return (lanes)_mm512_alignr_epi8(next_pieces, (__m512i)a, LANE_BITS / 8);
#endif
}

static inline lanes pieces_zip_low(lanes a, lanes b)
{
    return (lanes)EPI(_mm512_unpacklo, )((__m512i)a, (__m512i)b);
}

static inline lanes pieces_zip_high(lanes a, lanes b)
{
    return (lanes)EPI(_mm512_unpackhi, )((__m512i)a, (__m512i)b);
}

static inline lanes pieces_pick(lanes table, lanes indices)
{
    return (lanes)_mm512_shuffle_epi8((__m512i)table, (__m512i)indices);
}

typedef uint64_t byte_sums __attribute__((vector_size(64)));

static inline byte_sums pieces_sum_bytes(lanes a)
{
    return (byte_sums)_mm512_sad_epu8((__m512i)a, _mm512_setzero_si512());
}

static inline lanes pieces_load(const char *const from[PIECES])
{
    __m512i all = _mm512_castsi128_si512(_mm_loadu_si128((const void *)from[0]));
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)from[1]), 1);
    all = _mm512_inserti32x4(all, _mm_loadu_si128((const void *)from[2]), 2);
    return (lanes)_mm512_inserti32x4(all, _mm_loadu_si128((const void *)from[3]), 3);
}

static inline __m512i load_halves(const void *low, const void *high)
{
    const __m512i wide = _mm512_castsi256_si512(_mm256_loadu_si256(low));
    return _mm512_inserti64x4(wide, _mm256_loadu_si256(high), 1);
}

static inline void pieces_gather(const char *const from[PIECES], lanes to[PIECES / 2])
{
    const __m512i low = load_halves(from[0], from[1]), high = load_halves(from[2], from[3]);
    to[0] = (lanes)_mm512_shuffle_i64x2(low, high, 0x88);
    to[1] = (lanes)_mm512_shuffle_i64x2(low, high, 0xdd);
}

#endif
