/* The vocabulary of lanes.h for any CPU: a register of one lane. */
#ifndef KERNELS_SIMD_SCALAR_H
#define KERNELS_SIMD_SCALAR_H

typedef unsigned_lane lanes;
typedef lanes lane_mask;

static inline lanes lanes_max(lanes a, lanes b)
{
    return (lane)a > (lane)b ? a : b;
}

static inline lanes lanes_min(lanes a, lanes b)
{
    return (lane)a < (lane)b ? a : b;
}

static inline lanes lanes_max_ordered(lanes a, lanes b)
{
#if FLOAT_CELLS
    const float_lane first = ((floats)a)[0], second = ((floats)b)[0];
    return (lanes)(floats){first > second ? first : second};
#else
    return lanes_max(a, b);
#endif
}

#if FLOAT_CELLS
static inline lane_mask floats_less(lanes a, lanes b)
{
    return -(lanes)(((floats)a)[0] < ((floats)b)[0]);
}
#endif

static inline lane_mask lanes_greater(lanes a, lanes b)
{
    return -(lanes)((lane)a > (lane)b);
}

static inline lane_mask lanes_equal(lanes a, lanes b)
{
    return -(lanes)(a == b);
}

static inline lanes lanes_select(lane_mask mask, lanes a, lanes b)
{
    return mask ? a : b;
}

static inline lanes lanes_where(lane_mask mask, lanes a)
{
    return mask & a;
}

static inline bool mask_any(lane_mask mask)
{
    return mask != 0;
}

static inline lanes lanes_shift_out(lanes a, lanes counts)
{
    return (a >> (counts % LANE_BITS)) & -(lanes)(counts < LANE_BITS);
}

static inline lanes lanes_from_bytes(const uint8_t *bytes)
{
    return *bytes;
}

#endif
