/*
 * The fast path for floats that are printed in full, as numpy.savetxt and repr() print them.
 *
 * Up to 19 digits fit 64 bits, and so does every power of five up to the 27th. So the x87's long
 * double holds both exactly, and one multiplication or division gives the number rounded to 64
 * bits. Rounding that again to 53 is right unless it lies exactly between two doubles. That case
 * and all other numbers go to strtod().
 */
#include "short_numbers.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { EXACT_POWERS = 27, DROPPED_BITS = 11 };

/* NAN where it cannot tell. */
static inline double nearest_double(uint64_t digits, int64_t exponent)
{
    static const long double powers[EXACT_POWERS + 1] = {
        1e0L,  1e1L,  1e2L,  1e3L,  1e4L,  1e5L,  1e6L,  1e7L,  1e8L,  1e9L,
        1e10L, 1e11L, 1e12L, 1e13L, 1e14L, 1e15L, 1e16L, 1e17L, 1e18L, 1e19L,
        1e20L, 1e21L, 1e22L, 1e23L, 1e24L, 1e25L, 1e26L, 1e27L};
    if (LDBL_MANT_DIG != 64 || llabs(exponent) > EXACT_POWERS)
        return NAN;
    const long double wide = exponent < 0 ? digits / powers[-exponent] : digits * powers[exponent];
    uint64_t significand;
    memcpy(&significand, &wide, sizeof significand);
    return significand % (1 << DROPPED_BITS) == 1 << (DROPPED_BITS - 1) ? NAN : (double)wide;
}

/* Appends a run of digits to *digits, and returns how many it has. */
static inline size_t append_digits(const char *next, uint64_t *digits, bool *overflowed)
{
    size_t count = 0, length;
    do {
        int64_t part;
        length = read_digits(next + count, &part);
        *overflowed |= __builtin_mul_overflow(*digits, (uint64_t)powers_of_ten[length], digits);
        *overflowed |= __builtin_add_overflow(*digits, length ? (uint64_t)part : 0, digits);
        count += length;
    } while (length == 8);
    return count;
}

/* Returns the number's end, or NULL. `is_whole` is cleared if only a float can be it. */
static inline const char *read_float(const char *next, char mark, double *value, bool *is_whole)
{
    const char *start = next;
    const bool negative = *next == '-';
    next += negative;
    if (memcmp(next, "inf", strlen("inf")) == 0) {
        *value = negative ? -INFINITY : INFINITY;
        return next + strlen("inf");
    }
    uint64_t digits = 0;
    int64_t exponent = 0;
    bool overflowed = false;
    const size_t length = append_digits(next, &digits, &overflowed);
    const char *whole_end = next += length;
    if (mark && *next == mark) {
        exponent = -(int64_t)append_digits(next + 1, &digits, &overflowed);
        next += 1 - exponent;
    }
    if ((*next | ' ') == 'e' && (next[1] == '-' || next[1] == '+')) {
        int64_t power;
        const size_t power_length = read_digits(next + 2, &power);
        exponent += next[1] == '-' ? -power : power;
        next += power_length ? 2 + power_length : 0;
    }
    if (length == 0 || next - start > MAX_FIELD)
        return NULL;
    *value = overflowed ? NAN : nearest_double(digits, exponent);
    *value = isnan(*value) && mark != ',' ? strtod(start, NULL) : negative ? -*value : *value;
    *is_whole = *is_whole && (next == whole_end || is_int32(*value));
    return isfinite(*value) ? next : NULL;
}

void read_full_floats(struct values *values, char separator, size_t most)
{
    struct stream *stream = values->stream;
    const char mark = certain_mark(values, separator);
    for (size_t count = STORE_BATCH;
         count == STORE_BATCH && values->cells <= most && !stream_failed(stream);) {
        double cells[STORE_BATCH];
        const char *next = stream->next;
        bool is_whole = true;
        for (count = 0; count < STORE_BATCH; count++) {
            while (*next == ' ')
                next++;
            const char *after = read_float(next, mark, &cells[count], &is_whole);
            if (!after || (*after != separator && *after != '\n'))
                break;
            next = after + (*after == separator);
        }
        stream->next = next;
        values->has_fraction |= !is_whole;
        add_floats(values, cells, count);
    }
}
