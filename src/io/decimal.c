#include "decimal.h"

#include "float_scores.h"
#include "io.h"

#include <ctype.h>
#include <endian.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18, HALF_DIG = 3, HALF_MANT_DIG = 11, HALF_MIN_EXP = -13 };

/* A double holds each of these exactly. */
const int64_t powers_of_ten[19] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8, 1e9,
                                   1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18};

const char *fault_text(enum fault fault)
{
    static const char *const texts[] = {
        [FAULT_NONE] = "is a number",
        [FAULT_NOT_A_NUMBER] = "is not a number",
        [FAULT_NOT_FINITE] = "is not a finite number",
        [FAULT_TOO_LARGE] = "is out of range: values run from -2147483648 to 2147483647",
        [FAULT_PAST_DOUBLES] = "is too large for a float64",
        [FAULT_TOO_FINE] = "is not a short decimal",
        [FAULT_NO_ROOM] = "takes the values past 32 bits once their decimals are scaled away",
        [FAULT_NO_MEMORY] = "cannot be stored: not enough memory for this input",
        [FAULT_NOT_A_SQUARE] = "is neither a star nor a whole number from 0 to 254",
        [FAULT_NOT_A_COLOUR] = "is not a colour: a whole number from 0 to 255",
    };
    return texts[fault];
}

static struct decimal trimmed(int64_t digits, int exponent)
{
    if (digits == 0)
        return (struct decimal){0};
    for (; digits % 10000 == 0; digits /= 10000)
        exponent += 4;
    for (; digits % 10 == 0; digits /= 10)
        exponent++;
    return (struct decimal){digits, exponent, false};
}

static int decimals_of(uint64_t scale)
{
    int decimals = 0;
    for (; scale >= 10; scale /= 10)
        decimals++;
    return decimals;
}

bool suggest_scale(struct error *error, uint64_t finest)
{
    int decimals = decimals_of(finest);
    return FAIL(error,
                "%s; --scale %" PRIu64 " rounds every value to %d decimal%s, the most that fit, as "
                "--scale auto does",
                error->text, finest, decimals, decimals == 1 ? "" : "s");
}

/* Rounds a number that is not negative. */
static struct decimal rounded(struct decimal number, int decimals)
{
    int dropped = -number.exponent - decimals;
    if (dropped <= 0)
        return number;
    if (dropped > MAX_DIGITS)
        return (struct decimal){.rounded = true};
    int64_t unit = powers_of_ten[dropped];
    int64_t kept = number.digits / unit;
    int64_t rest = number.digits % unit;
    number = trimmed(kept + (2 * rest + kept % 2 > unit), -decimals);
    number.rounded = true;
    return number;
}

/* Reads digits with at most one point, keeping the first MAX_DIGITS that count. NULL if none. */
static const char *read_digits(const char *next, const char *end, struct decimal *number)
{
    bool any = false;
    bool fraction = false;
    for (*number = (struct decimal){0}; next < end; next++) {
        if (*next == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (*next < '0' || *next > '9')
            break;
        any = true;
        if (number->digits < powers_of_ten[MAX_DIGITS - 1]) {
            number->digits = number->digits * 10 + (*next - '0');
            number->exponent -= fraction;
        } else {
            number->exponent += !fraction;
            /* A dropped digit leaves a trace, so that the number cannot pass for a short one. */
            number->digits += *next != '0' && number->digits % 5 == 0;
        }
    }
    return any ? next : NULL;
}

static const char *read_exponent(const char *next, const char *end, int *exponent)
{
    enum { FAR_OUT_OF_RANGE = 100000 };
    bool negative = next < end && *next == '-';
    next += next < end && (*next == '-' || *next == '+');
    const char *first = next;
    int value = 0;
    for (; next < end && isdigit((unsigned char)*next); next++)
        value = value < FAR_OUT_OF_RANGE ? value * 10 + (*next - '0') : value;
    *exponent += negative ? -value : value;
    return next > first ? next : NULL;
}

/* A double printed in full, as 1.000000000000000056e-01, stands for the decimal it came from. */
static enum fault from_printed_double(struct decimal *number)
{
    if (number->digits < powers_of_ten[DBL_DIG])
        return FAULT_TOO_FINE;
    char text[48];
    snprintf(text, sizeof text, "%" PRId64 "e%d", number->digits, number->exponent);
    double value = strtod(text, NULL);
    return value == 0 ? FAULT_TOO_FINE : decimal_from_float(value, sizeof value, 0, number);
}

enum fault decimal_parse(const char *text, size_t length, uint64_t scale, struct decimal *number)
{
    const char *end = text + length;
    bool negative = length > 0 && *text == '-';
    const char *next = read_digits(text + (negative || (length > 0 && *text == '+')), end, number);
    if (next && next < end && (*next == 'e' || *next == 'E'))
        next = read_exponent(next + 1, end, &number->exponent);
    if (next != end)
        return FAULT_NOT_A_NUMBER;

    *number = trimmed(number->digits, number->exponent);
    enum fault fault = FAULT_NONE;
    if (scale)
        *number = rounded(*number, decimals_of(scale));
    else if (number->exponent < -SHORT_DECIMALS ||
             (number->exponent < 0 && number->digits >= powers_of_ten[DBL_DIG]))
        fault = from_printed_double(number);
    if (negative)
        number->digits = -number->digits;
    return fault;
}

/* The nearest float of that many bytes. */
static double narrowed(double value, size_t bytes)
{
    if (bytes != 2)
        return bytes == 4 ? (float)value : value;
    int exponent = 0;
    frexp(value, &exponent);
    int unit = (exponent < HALF_MIN_EXP ? HALF_MIN_EXP : exponent) - HALF_MANT_DIG;
    return ldexp(rint(ldexp(value, -unit)), unit);
}

static enum fault short_decimal_of(double value, size_t bytes, struct decimal *number)
{
    /* Every float is near some decimal, which means something only within the type's precision. */
    int precision = bytes == 2 ? HALF_DIG : FLT_DIG;
    for (int decimals = 0; decimals <= SHORT_DECIMALS; decimals++) {
        double unit = (double)powers_of_ten[decimals];
        double digits = rint(value * unit);
        if (fabs(digits) >= (double)powers_of_ten[DBL_DIG])
            break;
        bool precise = fabs(digits) < (double)powers_of_ten[precision];
        if (digits / unit == value || (precise && narrowed(digits / unit, bytes) == value)) {
            *number = trimmed((int64_t)digits, -decimals);
            return FAULT_NONE;
        }
    }
    return FAULT_TOO_FINE;
}

enum fault decimal_from_float(double value, size_t bytes, uint64_t scale, struct decimal *number)
{
    if (!isfinite(value))
        return FAULT_NOT_FINITE;
    if (fabs(value) > 0x1p32)
        return FAULT_TOO_LARGE;
    if (!scale)
        return short_decimal_of(value, bytes, number);
    double scaled = rint(value * (double)scale);
    if (fabs(scaled) > 0x1p62)
        return FAULT_NO_ROOM;
    *number = trimmed((int64_t)scaled, -decimals_of(scale));
    struct decimal meant; /* 0.1f loses nothing at a scale of 10 */
    number->rounded = scaled / (double)scale != value &&
                      (short_decimal_of(value, bytes, &meant) || meant.digits != number->digits ||
                       meant.exponent != number->exponent);
    return FAULT_NONE;
}

double decimal_value(struct decimal number)
{
    return (double)number.digits * pow(10, number.exponent);
}

bool decimal_to_cell(struct decimal number, int decimals, int32_t *cell)
{
    int shift = number.exponent + decimals;
    return shift >= 0 && shift <= MAX_DIGITS &&
           !__builtin_mul_overflow(number.digits, powers_of_ten[shift], cell);
}

/* Its digits as values, one a byte, the first in the lowest bits. Each step halves every group. */
static uint64_t eight_digits(uint64_t value)
{
    const uint64_t fours = value / 10000 | value % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007f0000007fU;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000f000f000f000fU;
    return tens | (twos - 10 * tens) << 8;
}

/* With zeros in front to make at least `width` digits, from 1. It writes 8 bytes at the least. */
static char *put_digits(char *next, uint64_t value, size_t width)
{
    if (value >= 100000000 || width > 8) {
        next = put_digits(next, value / 100000000, width > 8 ? width - 8 : 1);
        value %= 100000000, width = 8;
    }
    const uint64_t digits = eight_digits(value);
    const size_t zeros = (size_t)__builtin_ctzll(digits | (uint64_t)1 << (64 - 8 * width)) / 8;
    const uint64_t text = htole64((digits | 0x3030303030303030U) >> 8 * zeros);
    memcpy(next, &text, sizeof text);
    return next + 8 - zeros;
}

char *put_decimal(char text[DECIMAL_TEXT], int64_t value, int decimals)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    *text = '-';
    char *end = put_digits(text + (value < 0), rest, (size_t)decimals + 1);
    if (decimals == 0)
        return end;
    memmove(end - decimals + 1, end - decimals, (size_t)decimals);
    end[-decimals] = '.';
    return end + 1;
}

char *format_decimal(char text[DECIMAL_TEXT], int64_t value, int decimals)
{
    *put_decimal(text, value, decimals) = '\0';
    return text;
}

static bool print_digits(char text[DECIMAL_TEXT], long double near, int digits, double value,
                         bool narrow)
{
    return snprintf(text, DECIMAL_TEXT, "%.*Lg", digits, near) < DECIMAL_TEXT &&
           (narrow ? strtof(text, NULL) : strtod(text, NULL)) == value;
}

/*
 * Printing drops zeros at the end, so it can start with the digits that every normal float has. The
 * gap above a power of two is twice that below, so there the shortest may not be the nearest.
 */
static char *format_float(char text[DECIMAL_TEXT], double value, lode_type type)
{
    const bool narrow = type == LODE_F32, is_power = fabs(frexp(value, &(int){0})) == 0.5;
    const long double middle = value * (1 + (narrow ? FLT_EPSILON : DBL_EPSILON) / 8.0L);
    int digits = fabs(value) < (narrow ? FLT_MIN : DBL_MIN) ? 1 : narrow ? FLT_DIG : DBL_DIG;
    while (!print_digits(text, value, digits, value, narrow) && digits < DBL_DECIMAL_DIG &&
           !(is_power && print_digits(text, middle, digits, value, narrow)))
        digits++;
    /* 1000000 reads better than 1e+06. */
    if (strstr(text, "e+") && fabs(value) < 1e15)
        snprintf(text, DECIMAL_TEXT, "%.0f", strtod(text, NULL));
    return text;
}

char *format_score(char text[DECIMAL_TEXT], int64_t score, lode_type type, int decimals)
{
    return cell_is_float(type) ? format_float(text, float_of_score(type, score), type)
                               : format_decimal(text, score, decimals);
}

char *format_cell(char text[DECIMAL_TEXT], double cell, lode_type type, int decimals)
{
    return cell_is_float(type) ? format_float(text, cell, type)
                               : format_decimal(text, (int64_t)cell, decimals);
}
