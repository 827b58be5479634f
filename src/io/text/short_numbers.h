/* Reading a short plain number from a 64-bit word, with no branch on its length. */
#ifndef IO_TEXT_SHORT_NUMBERS_H
#define IO_TEXT_SHORT_NUMBERS_H

#include "values.h"

#include <string.h>

#define EACH_BYTE(byte) (0x0101010101010101U * (uint64_t)(byte))

/* Eight bytes, the first in the lowest bits. */
static inline uint64_t load_word(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Sets the top bit of the first byte that is over 9, and of no byte before it. */
static inline uint64_t over_nine(uint64_t word)
{
    return (word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80);
}

/* The number in a word of digit values, one a byte, with zeros before them. */
static inline int64_t join_digits(uint64_t word)
{
    word = word * 10 + (word >> 8);
    uint64_t first = (word & 0x000000ff000000ffU) * (100 + (1000000ULL << 32));
    uint64_t second = (word >> 16 & 0x000000ff000000ffU) * (1 + (10000ULL << 32));
    return (int64_t)((first + second) >> 32);
}

/* Reads up to eight digits, and returns how many. */
static inline size_t read_digits(const char *bytes, int64_t *value)
{
    uint64_t word = load_word(bytes) ^ EACH_BYTE('0');
    uint64_t others = over_nine(word);
    size_t length = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
    *value = join_digits(word << (64 - 8 * length) % 64);
    return length;
}

/* Sets the top bit of each byte that is `byte`. */
static inline uint64_t bytes_equal(uint64_t word, char byte)
{
    word ^= EACH_BYTE(byte);
    return ~(((word & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | word) & EACH_BYTE(0x80);
}

/* The decimal mark for read_short(): 0, which is never in the text, if it is unknown or may
 * separate. */
static inline char certain_mark(const struct values *values, char separator)
{
    const char mark = values->decimal_mark;
    return mark == separator || (mark == ',' && separator == ' ') ? '\0' : mark;
}

/* Reads a number that needs no more decimals than the store has. Returns its end, or NULL. */
static inline const char *read_short(const char *next, int decimals, char mark, int32_t *cell)
{
    int64_t negative = *next == '-';
    int64_t value = 0;
    size_t length = read_digits(next + negative, &value);
    if (length == 0 || decimals > SHORT_DECIMALS) /* more could overflow below */
        return NULL;
    next += (size_t)negative + length;
    if (decimals > 0)
        value *= powers_of_ten[decimals];
    if (*next == mark) {
        int64_t fraction = 0;
        length = read_digits(next + 1, &fraction);
        if (length == 0 || (length > (size_t)decimals && fraction > 0))
            return NULL;
        value +=
            length > (size_t)decimals ? 0 : fraction * powers_of_ten[(size_t)decimals - length];
        next += 1 + length;
    }
    *cell = (int32_t)((value ^ -negative) + negative);
    return value <= INT32_MAX ? next : NULL;
}

#endif
