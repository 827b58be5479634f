#include "floats.h"

#include "cpu.h"

#include <math.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Adding this rounds a double to a whole number, ties to even, which is then in its low bits. */
#define ROUNDER 0x1.8p52
#define FLOAT_ROUNDER 0x1.8p23F
#define FLOAT_ROUNDER_BITS 0x4b400000U
#define LARGEST_CELL ((double)INT32_MAX)

ALWAYS_INLINE double value_at(struct floats floats, size_t i)
{
    return floats.bytes == 4 ? ((const float *)floats.values)[i]
                             : ((const double *)floats.values)[i];
}

ALWAYS_INLINE int32_t low_bits(double sum)
{
    int64_t bits = 0;
    memcpy(&bits, &sum, sizeof bits);
    return (int32_t)bits;
}

/*
 * Whether each is a short decimal in units of 1 / unit. For a float, multiplying by the inverse is
 * as good as dividing: six digits over at most 10^9 are never within 2^-46 of a tie between floats.
 */
ALWAYS_INLINE bool to_exact_cells(struct floats floats, double unit, int32_t *cells)
{
    const double inverse = 1 / unit;
    int wrong = 0;
    for (size_t i = 0; i < floats.count; i++) {
        double value = value_at(floats, i);
        double sum = value * unit + ROUNDER;
        double cell = sum - ROUNDER;
        bool same = floats.bytes == 8
                        ? cell / unit == value
                        : (cell == value * unit) |
                              ((fabs(cell) < 1e6) & ((float)(cell * inverse) == (float)value));
        wrong |= !(same & (fabs(cell) <= LARGEST_CELL));
        cells[i] = low_bits(sum);
    }
    return !wrong;
}

/* The usual case of that, in twice the lanes: floats whose cells are below `limit`. */
ALWAYS_INLINE bool to_small_cells(struct floats floats, float unit, float limit, int32_t *cells)
{
    int wrong = 0;
    for (size_t i = 0; i < floats.count; i++) {
        float value = ((const float *)floats.values)[i];
        float sum = value * unit + FLOAT_ROUNDER;
        float cell = sum - FLOAT_ROUNDER;
        uint32_t bits = 0;
        memcpy(&bits, &sum, sizeof bits);
        wrong |= !((cell / unit == value) & (fabsf(cell) < limit));
        cells[i] = (int32_t)(bits - FLOAT_ROUNDER_BITS);
    }
    return !wrong;
}

/* Whether rounding to a finer scale than the cells' gives the same values. */
ALWAYS_INLINE bool agree_at_scale(struct floats floats, double scale, double factor,
                                  const int32_t *cells)
{
    int wrong = 0;
    for (size_t i = 0; i < floats.count; i++)
        wrong |= value_at(floats, i) * scale + ROUNDER - ROUNDER != cells[i] * factor;
    return !wrong;
}

ALWAYS_INLINE bool to_rounded_cells(struct floats floats, double scale, int32_t *cells)
{
    int wrong = 0;
    for (size_t i = 0; i < floats.count; i++) {
        double scaled = value_at(floats, i) * scale;
        wrong |= !(fabs(scaled) <= LARGEST_CELL);
        cells[i] = low_bits(scaled + ROUNDER);
    }
    return !wrong;
}

/* Values beyond those seen are rare, so a batch is only tested for them. */
ALWAYS_INLINE bool are_within(struct floats floats, double lowest, double highest)
{
    int outside = 0;
    for (size_t i = 0; i < floats.count; i++) {
        double value = value_at(floats, i);
        outside |= !((value >= lowest) & (value <= highest));
    }
    return !outside;
}

ALWAYS_INLINE bool store_sized(struct store *store, struct floats floats, uint64_t scale)
{
    if (store->needs_scale)
        return are_within(floats, store->lowest, store->highest);
    int32_t cells[STORE_BATCH];
    double unit = (double)powers_of_ten[store->decimals];
    double factor = scale ? (double)scale / unit : 1;
    bool exact = !store->rounded && store->decimals <= SHORT_DECIMALS;
    /* Six digits make a short decimal. A float's error, 2^-24 of 2^22, cannot move a rounding. */
    float limit = (float)fmin(1e6, 0x1p22 / factor);
    if (exact && floats.bytes == 4 && to_small_cells(floats, (float)unit, limit, cells))
        return store_append(store, cells, floats.count);
    bool good = exact ? to_exact_cells(floats, unit, cells)
                      : store->rounded && to_rounded_cells(floats, unit, cells);
    if (factor > 1)
        good = good && agree_at_scale(floats, (double)scale, factor, cells);
    return good && store_append(store, cells, floats.count);
}

ALWAYS_INLINE bool store_any(struct store *store, struct floats floats, uint64_t scale)
{
    return floats.bytes == 4
               ? store_sized(store, (struct floats){floats.values, 4, floats.count}, scale)
               : store_sized(store, (struct floats){floats.values, 8, floats.count}, scale);
}

__attribute__((target("avx2"))) static bool store_by_avx2(struct store *store, struct floats floats,
                                                          uint64_t scale)
{
    return store_any(store, floats, scale);
}

bool store_floats(struct store *store, struct floats floats, uint64_t scale)
{
    return isa_runs_here(ISA_avx2) ? store_by_avx2(store, floats, scale)
                                   : store_any(store, floats, scale);
}
