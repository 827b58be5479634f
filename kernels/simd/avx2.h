/* The vocabulary of lanes.h for AVX2. */
#ifndef KERNELS_SIMD_AVX2_H
#define KERNELS_SIMD_AVX2_H

#include <immintrin.h>

typedef unsigned_lane lanes __attribute__((vector_size(32)));
typedef lanes lane_mask; /* all ones or all zeros in each lane */

enum { PIECES = 2 };

/* EPI(_mm256_max) is _mm256_max_epi16 for 16-bit lanes. */
#define PASTE_EP(name, kind, bits) name##_ep##kind##bits
#define EXPAND_EP(name, kind, bits) PASTE_EP(name, kind, bits)
#define EPI(name) EXPAND_EP(name, i, LANE_BITS)
#define EPU(name) EXPAND_EP(name, u, LANE_BITS)

static inline lane_mask lanes_greater(lanes a, lanes b)
{
    return (lanes)EPI(_mm256_cmpgt)((__m256i)a, (__m256i)b);
}

static inline lane_mask lanes_equal(lanes a, lanes b)
{
    return (lanes)EPI(_mm256_cmpeq)((__m256i)a, (__m256i)b);
}

static inline lanes lanes_select(lane_mask mask, lanes a, lanes b)
{
#if LANE_BITS == 32
    return (lanes)_mm256_blendv_ps((__m256)b, (__m256)a, (__m256)mask);
#elif LANE_BITS == 64
    return (lanes)_mm256_blendv_pd((__m256d)b, (__m256d)a, (__m256d)mask);
#else
    return (lanes)_mm256_blendv_epi8((__m256i)b, (__m256i)a, (__m256i)mask);
#endif
}

static inline lanes lanes_where(lane_mask mask, lanes a)
{
    return mask & a;
}

static inline bool mask_any(lane_mask mask)
{
    return _mm256_movemask_epi8((__m256i)mask) != 0;
}

#if LANE_BITS >= 32
static inline lanes lanes_shift_out(lanes a, lanes counts)
{
    return (lanes)EPI(_mm256_srlv)((__m256i)a, (__m256i)counts);
}
#endif

static inline lanes lanes_max(lanes a, lanes b)
{
#if LANE_BITS == 64
    return lanes_select(lanes_greater(a, b), a, b);
#else
    return (lanes)EPI(_mm256_max)((__m256i)a, (__m256i)b);
#endif
}

static inline lanes lanes_min(lanes a, lanes b)
{
#if LANE_BITS == 64
    return lanes_select(lanes_greater(a, b), b, a);
#else
    return (lanes)EPI(_mm256_min)((__m256i)a, (__m256i)b);
#endif
}

static inline lanes lanes_max_ordered(lanes a, lanes b)
{
#if LANE_BITS == 64
    return (lanes)_mm256_max_pd((__m256d)a, (__m256d)b);
#elif FLOAT_CELLS
    return (lanes)_mm256_max_ps((__m256)a, (__m256)b);
#else
    return lanes_max(a, b);
#endif
}

#if FLOAT_CELLS
static inline lane_mask floats_less(lanes a, lanes b)
{
    return (lanes)((floats)a < (floats)b);
}

static inline lane_mask floats_not_less(lanes a, lanes b)
{
#if LANE_BITS == 32
    return (lanes)_mm256_cmp_ps((__m256)a, (__m256)b, _CMP_NLT_UQ);
#else
    return (lanes)_mm256_cmp_pd((__m256d)a, (__m256d)b, _CMP_NLT_UQ);
#endif
}

/* The caller negates the result, so the two negations cancel. */
static inline lane_mask floats_both_less(lanes a, lanes b, lanes limit)
{
    return ~(floats_not_less(a, limit) | floats_not_less(b, limit));
}
#endif

#if LANE_BITS < 64
static inline lanes lanes_min_magnitude(lanes limit, lanes a)
{
    return (lanes)EPU(_mm256_min)((__m256i)limit, EPI(_mm256_abs)((__m256i)a));
}
#endif

/* Unlike a shift, a product can take `a` straight from memory. */
static inline lanes lanes_high_byte(lanes a)
{
    return (lanes)_mm256_mulhi_epu16((__m256i)a, _mm256_set1_epi16(1 << 8));
}

static inline lanes lanes_less_one(lanes a, lane_mask mask)
{
    return a + mask;
}

static inline lanes lanes_from_bytes(const uint8_t *bytes)
{
#if LANE_BITS == 8
    return (lanes)_mm256_loadu_si256((const void *)bytes);
#elif LANE_BITS == 16
    return (lanes)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)bytes));
#elif LANE_BITS == 32
    return (lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)bytes));
#else
    int32_t four;
    memcpy(&four, bytes, sizeof four);
    return (lanes)_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four));
#endif
}

SPECIALISED lanes lanes_widen(const void *from, size_t bytes)
{
#if LANE_BITS == 32
    if (bytes == 2)
        return (lanes)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
#elif LANE_BITS == 64
    if (bytes == 2 || bytes == 4)
        return (lanes)(bytes == 2 ? _mm256_cvtepu16_epi64(_mm_loadl_epi64(from))
                                  : _mm256_cvtepu32_epi64(_mm_loadu_si128(from)));
#endif
    return bytes == 1 ? lanes_from_bytes(from) : (lanes)_mm256_loadu_si256(from);
}

#if LANE_BITS >= 32
/* The pieces are exchanged first, since Zen 3 moves whole pieces faster than it permutes lanes. */
SPECIALISED lanes every_second(lanes a, lanes b, bool odd)
{
    const __m256 low = _mm256_insertf128_ps((__m256)a, _mm256_castps256_ps128((__m256)b), 1);
    const __m256 high = _mm256_permute2f128_ps((__m256)a, (__m256)b, 0x31);
#if LANE_BITS == 32
    return (lanes)(odd ? _mm256_shuffle_ps(low, high, 0xdd) : _mm256_shuffle_ps(low, high, 0x88));
#else
    return (lanes)(odd ? _mm256_unpackhi_pd((__m256d)low, (__m256d)high)
                       : _mm256_unpacklo_pd((__m256d)low, (__m256d)high));
#endif
}

static inline lanes lanes_even(lanes a, lanes b)
{
    return every_second(a, b, false);
}

static inline lanes lanes_odd(lanes a, lanes b)
{
    return every_second(a, b, true);
}
#endif

static inline lanes bytes_max(lanes a, lanes b)
{
    return (lanes)_mm256_max_epu8((__m256i)a, (__m256i)b);
}

static inline lanes bytes_min(lanes a, lanes b)
{
    return (lanes)_mm256_min_epu8((__m256i)a, (__m256i)b);
}

static inline lanes bytes_add_saturating(lanes a, lanes b)
{
    return (lanes)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}

static inline lanes pieces_push(lanes before, lanes a)
{
    return (lanes)_mm256_alignr_epi8((__m256i)a, (__m256i)before, 16 - LANE_BITS / 8);
}

static inline lanes pieces_after(lanes before, lanes a)
{
    return (lanes)_mm256_permute2x128_si256((__m256i)before, (__m256i)a, 0x21);
}

static inline lanes lanes_up(lanes before, lanes a)
{
    return pieces_push(pieces_after(before, a), a);
}

static inline lanes lanes_down(lanes a, lanes after)
{
    return (lanes)_mm256_alignr_epi8((__m256i)pieces_after(a, after), (__m256i)a, LANE_BITS / 8);
}

static inline lanes pieces_zip_low(lanes a, lanes b)
{
    return (lanes)EPI(_mm256_unpacklo)((__m256i)a, (__m256i)b);
}

static inline lanes pieces_zip_high(lanes a, lanes b)
{
    return (lanes)EPI(_mm256_unpackhi)((__m256i)a, (__m256i)b);
}

static inline lanes pieces_pick(lanes table, lanes indices)
{
    return (lanes)_mm256_shuffle_epi8((__m256i)table, (__m256i)indices);
}

typedef uint64_t byte_sums __attribute__((vector_size(32)));

static inline byte_sums pieces_sum_bytes(lanes a)
{
    return (byte_sums)_mm256_sad_epu8((__m256i)a, _mm256_setzero_si256());
}

static inline lanes pieces_load(const char *const from[PIECES])
{
    return (lanes)_mm256_loadu2_m128i((const void *)from[1], (const void *)from[0]);
}

static inline void pieces_gather(const char *const from[PIECES], lanes to[PIECES / 2])
{
    to[0] = pieces_load(from);
}

#endif
