/*
 * The fast path of the text reader: short plain numbers, eight bytes at a time in a 64-bit word.
 *
 * A loop over the bytes of a number mispredicts its end whenever lengths vary. Here the length
 * comes from counting zero bits, and three multiplications join the digits in pairs, fours and
 * eights, with no branch on either. Rows of single digits go faster still, eight cells a step.
 *
 * It stores only what the general path would store, and leaves all else, errors too, to that path.
 */
#include "text.h"

#include <string.h>

#define EACH_BYTE(byte) (0x0101010101010101U * (uint64_t)(byte))

/* A step reads a sign, two words and a separator, and stores at most eight cells. */
enum { STEP_BYTES = 24, STEP_CELLS = 8 };

/* Eight bytes, the first in the lowest bits. */
static uint64_t load_word(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Sets the top bit of the first byte that is over 9, and of no byte before it. */
static uint64_t over_nine(uint64_t word)
{
    return (word | (word + EACH_BYTE(0x80 - 10))) & EACH_BYTE(0x80);
}

/* Reads up to eight digits, and returns how many. */
static size_t read_digits(const char *bytes, int64_t *value)
{
    uint64_t word = load_word(bytes) ^ EACH_BYTE('0');
    uint64_t others = over_nine(word);
    size_t length = others ? (size_t)__builtin_ctzll(others) / 8 : 8;
    word <<= (64 - 8 * length) % 64; /* zeros come in as leading digits */
    word = (word * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ffU;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffffU;
    *value = (int64_t)(word * (1 + (10000ULL << 32)) >> 32);
    return length;
}

/* Takes runs of eight single digits, each with its separator. */
static const char *take_digit_runs(const char *next, const char *end, char separator,
                                   int32_t *cells, size_t *count)
{
    const uint64_t pattern = 0x0001000100010001U * (uint64_t)('0' | separator << 8);
    const uint64_t separators = 0xff00ff00ff00ff00U;
    size_t taken = *count;
    for (; end - next >= STEP_BYTES && taken + STEP_CELLS < STORE_BATCH; next += 16) {
        uint64_t low = load_word(next) ^ pattern;
        uint64_t high = load_word(next + 8) ^ pattern;
        if (((low | high) & separators) | over_nine(low) | over_nine(high))
            break;
        for (int i = 0; i < 4; i++) {
            cells[taken + i] = (uint8_t)(low >> 16 * i);
            cells[taken + 4 + i] = (uint8_t)(high >> 16 * i);
        }
        taken += STEP_CELLS;
    }
    *count = taken;
    return next;
}

/* Reads one number that needs no more decimals than the store has. Returns its end, or NULL. */
static const char *take_number(const char *next, int decimals, char mark, int32_t *cell)
{
    bool negative = *next == '-';
    int64_t value = 0;
    size_t length = read_digits(next + negative, &value);
    if (length == 0)
        return NULL;
    next += negative + length;
    value *= powers_of_ten[decimals];
    if (*next == mark) {
        int64_t fraction = 0;
        length = read_digits(next + 1, &fraction);
        if (length == 0 || (fraction > 0 && length > (size_t)decimals))
            return NULL;
        value += fraction > 0 ? fraction * powers_of_ten[(size_t)decimals - length] : 0;
        next += 1 + length;
    }
    if (value > INT32_MAX)
        return NULL;
    *cell = (int32_t)(negative ? -value : value);
    return next;
}

/* Returns the number of cells taken. */
static size_t take_batch(struct text *text, char separator, int32_t *cells)
{
    const char *next = text->stream.next;
    const char *end = text->stream.end;
    int decimals = text->cells.decimals;
    /* No zero is in the text, so it stands for a mark that is unknown or also a separator. */
    char mark = text->decimal_mark;
    if (mark == separator || (mark == ',' && separator == ' '))
        mark = '\0';
    size_t count = 0;
    while (count + STEP_CELLS < STORE_BATCH) {
        if (decimals == 0 && count % STEP_CELLS == 0)
            next = take_digit_runs(next, end, separator, cells, &count);
        while (*next == ' ')
            next++;
        if (end - next < STEP_BYTES && !text->stream.ended)
            break;
        const char *after = take_number(next, decimals, mark, &cells[count]);
        if (!after || (*after != separator && *after != '\n'))
            break;
        count++;
        next = after + (*after == separator);
    }
    text->stream.next = next;
    return count;
}

bool read_plain_numbers(struct text *text, char separator, size_t most, size_t *count)
{
    while (*count <= most && *text->stream.next != '\n') {
        int32_t cells[STORE_BATCH];
        stream_fill(&text->stream, STEP_BYTES);
        size_t taken = take_batch(text, separator, cells);
        if (taken == 0)
            break;
        if (!store_append(&text->cells, cells, taken))
            return FAIL_AT(text, stream_position(&text->stream), "not enough memory for this grid");
        *count += taken;
    }
    return true;
}
