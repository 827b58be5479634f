/*
 * The fast path of the text reader: short plain numbers, eight bytes at a time in a 64-bit word.
 *
 * A loop over the bytes of a number mispredicts its end whenever lengths vary. Here the separators
 * of 64 bytes are found first, as bits, so that no number waits for the one before it. A shift
 * then aligns a number's digits, and three multiplications join them, with no branch on the length.
 * Rows of single digits go faster still, eight cells a step.
 *
 * It stores only what the general path would store, and leaves all else, errors too, to that path.
 */
#include "short_numbers.h"

/* A block has a bit for each byte in one word. Every byte may be a separator, and so end a cell. */
enum { BLOCK_BYTES = 64 };

/* No step starts past this many cells. Reads may run on into the zeros after the window. */
enum { BATCH_LIMIT = STORE_BATCH - BLOCK_BYTES };

struct cell_batch {
    const char *next, *end;
    char separator;
    char mark;
    int decimals;
    uint64_t scale;
    bool whole;   /* take_whole_numbers() has not failed yet */
    bool rounded; /* the scale has changed a number */
    bool signs;   /* there has been a negative number */
    size_t count;
    int32_t *cells;
};

/* Takes runs of eight single digits, each with its separator. */
static void take_digit_runs(struct cell_batch *batch)
{
    const uint64_t pattern = 0x0001000100010001U * (uint64_t)('0' | batch->separator << 8);
    const uint64_t separators = 0xff00ff00ff00ff00U;
    for (; batch->count < BATCH_LIMIT; batch->next += 16, batch->count += 8) {
        uint64_t low = load_word(batch->next) ^ pattern;
        uint64_t high = load_word(batch->next + 8) ^ pattern;
        if (((low | high) & separators) | over_nine(low) | over_nine(high))
            return;
        for (size_t i = 0; i < 8; i++)
            batch->cells[batch->count + i] = (uint8_t)batch->next[2 * i] - '0';
    }
}

/* Bit i tells whether byte i of a block is the separator. */
static uint64_t find_separators(const char *block, char separator)
{
    uint64_t found = 0;
    for (size_t i = 0; i < BLOCK_BYTES; i += 8) {
        uint64_t zeros = bytes_equal(load_word(block + i), separator);
        found |= (zeros * 0x0002040810204081U) >> 56 << i; /* gathers the eight top bits */
    }
    return found;
}

/* Takes a block whole, if it is whole numbers of up to eight digits with no padding. */
static inline bool take_whole_numbers(struct cell_batch *batch, uint64_t stops, bool signs)
{
    const char *block = batch->next;
    int32_t *cell = batch->cells + batch->count;
    size_t start = 0;
    uint64_t wrong = 0;
    for (; stops; stops &= stops - 1) {
        size_t stop = (unsigned)__builtin_ctzll(stops);
        int64_t negative = signs && block[start] == '-';
        start += (size_t)negative;
        size_t unused = 64 - 8 * (stop - start); /* from 0 to 56 for a length from 8 to 1 */
        uint64_t word = (load_word(block + start) ^ EACH_BYTE('0')) << unused % 64;
        wrong |= over_nine(word) | unused / 64;
        *cell++ = (int32_t)((join_digits(word) ^ -negative) + negative);
        start = stop + 1;
    }
    if (wrong || start == 0)
        return false;
    batch->next += start;
    batch->count = (size_t)(cell - batch->cells);
    return true;
}

/* Takes the short numbers that a block's separators end. False if it met anything else. */
static bool take_block(struct cell_batch *batch)
{
    const char *block = batch->next;
    const char *next = block;
    int32_t *cell = batch->cells + batch->count;
    const int decimals = batch->decimals;
    uint64_t stops = find_separators(block, batch->separator);
    batch->whole = batch->whole && (batch->signs ? take_whole_numbers(batch, stops, true)
                                                 : take_whole_numbers(batch, stops, false));
    if (batch->whole)
        return true;
    for (; stops; stops &= stops - 1, cell++) {
        const char *stop = block + __builtin_ctzll(stops);
        if (read_short(next + (*next == ' '), decimals, batch->mark, cell) != stop)
            break;
        next = stop + 1;
    }
    batch->next = next;
    batch->count = (size_t)(cell - batch->cells);
    return !stops && next > block;
}

/* Reads a number with many digits or an exponent, as numpy.savetxt writes them. */
static const char *read_long(struct cell_batch *batch, int32_t *cell)
{
    size_t length = strspn(batch->next, batch->mark == '.' ? "0123456789+-eE." : "0123456789+-eE");
    struct decimal number;
    bool good = length <= MAX_FIELD && !decimal_parse(batch->next, length, batch->scale, &number) &&
                decimal_to_cell(number, batch->decimals, cell);
    batch->rounded |= good && number.rounded;
    return good ? batch->next + length : NULL;
}

/* Takes one number, after any spaces, that a separator or the line's end follows. */
static bool take_one(struct cell_batch *batch)
{
    while (*batch->next == ' ')
        batch->next++;
    if (*batch->next == '\n')
        return false;
    int32_t *cell = batch->cells + batch->count;
    const char *after = read_short(batch->next, batch->decimals, batch->mark, cell);
    if (!after || (*after != batch->separator && *after != '\n'))
        after = read_long(batch, cell);
    if (!after || (*after != batch->separator && *after != '\n'))
        return false;
    batch->count++;
    batch->next = after + (*after == batch->separator);
    return true;
}

/* Tries the ways from fastest to most general. After a block fails, the next few would too. */
static void take_batch(struct cell_batch *batch, bool blocks)
{
    while (batch->count < BATCH_LIMIT) {
        if (batch->decimals == 0)
            take_digit_runs(batch);
        if (batch->count >= BATCH_LIMIT)
            return;
        blocks = blocks && batch->end - batch->next >= BLOCK_BYTES && take_block(batch);
        if (!blocks && (batch->count >= BATCH_LIMIT || !take_one(batch)))
            return;
    }
}

void read_plain_numbers(struct values *values, char separator, size_t most)
{
    if (cell_is_float(values->store.type)) {
        read_full_floats(values, separator, most);
        return;
    }
    struct stream *stream = values->stream;
    const char mark = certain_mark(values, separator);
    while (values->cells <= most && *stream->next != '\n' && !stream_failed(stream)) {
        int32_t cells[STORE_BATCH];
        stream_fill(stream, BLOCK_BYTES);
        struct cell_batch batch = {
            .next = stream->next,
            .end = stream->end,
            .separator = separator,
            .mark = mark,
            .decimals = values->store.decimals,
            .scale = values->options->scale,
            .whole = values->store.decimals == 0,
            .signs = values->store.least < 0,
            .cells = cells,
        };
        take_batch(&batch, most - values->cells >= BLOCK_BYTES / 2);
        stream->next = batch.next;
        if (batch.count == 0)
            break;
        values->store.rounded |= batch.rounded;
        add_cells(values, cells, batch.count);
    }
}
