/*
 * The fast path for short lines: fish, and the rows and sizes of small cases.
 *
 * On such lines the general path spends most of its time asking what else they might be. Here a
 * line is taken only if it is exactly as plain as expected, so nothing needs asking. A colour is
 * taken if the general path has already accepted those very bytes. All else, errors too, is left to
 * that path.
 *
 * Each function returns the end of what it read, or NULL. The zeros after the window end any line
 * that is not yet whole.
 */
#include "short_numbers.h"

#include "cells.h"

#include <ctype.h>

/* Wider rows repay digits.c, which takes a block of numbers at a time. */
enum { WIDEST_PLAIN_ROW = 48 };

/* What a grid's cells have been so far. Each kind has a loop of its own, with foreseeable branches.
 */
enum cell_kind { DIGITS, UNSIGNED, SIGNED, ANY_NUMBERS, SQUARES };

struct plain_rows {
    struct values *values;
    char separator;
    char mark;
    int decimals;
    enum cell_kind kind;
};

static inline bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') <= 9;
}

/* ---- Grids and boards ---- */

/* Of up to seven bytes. Its end is found without waiting for its sign. */
static inline const char *read_signed(const char *next, int32_t *cell)
{
    const uint64_t word = load_word(next) ^ EACH_BYTE('0'), rest = word & ~(uint64_t)UINT8_MAX;
    const size_t length = (size_t)__builtin_ctzll(over_nine(rest) | (uint64_t)1 << 63) / 8;
    const int64_t negative = *next == '-';
    const uint64_t digits = word & (rest | (uint64_t)(negative - 1));
    *cell = (int32_t)((join_digits(digits << (64 - 8 * length)) ^ -negative) + negative);
    return is_digit(next[negative]) ? next + length : NULL;
}

static inline const char *read_cell(struct plain_rows plain, const char *next, enum cell_kind kind,
                                    int32_t *cell)
{
    if (kind == DIGITS) {
        *cell = *next - '0';
        return is_digit(*next) ? next + 1 : NULL;
    }
    if (kind == ANY_NUMBERS)
        return read_short(next, plain.decimals, plain.mark, cell);
    if (kind == SIGNED)
        return read_signed(next, cell);
    const bool star = kind == SQUARES && *next == '*';
    int64_t number;
    const size_t length = read_digits(next, &number) + star;
    *cell = star ? LODE_STAR : (int32_t)number;
    return star || (length > 0 && (kind == UNSIGNED || number < LODE_STAR)) ? next + length : NULL;
}

static inline const char *read_cells(struct plain_rows plain, const char *next, size_t cols,
                                     enum cell_kind kind, int32_t *cells)
{
    for (size_t col = 0;; next++) {
        while (__builtin_expect(*next == ' ', false))
            next++;
        if (!(next = read_cell(plain, next, kind, cells + col)))
            return NULL;
        if (++col == cols)
            return *next == plain.separator ? next + 1
                                            : next; /* many programs end a row with one */
        if (*next != plain.separator)
            return NULL;
    }
}

static enum cell_kind kind_so_far(const struct store *store)
{
    if (store->problem->has_stars)
        return SQUARES;
    if (store->decimals > 0 || store->least <= -1000000 || store->most >= 10000000)
        return ANY_NUMBERS;
    return store->least < 0 ? SIGNED : store->most > 9 ? UNSIGNED : DIGITS;
}

static inline const char *read_row(struct plain_rows plain, const char *next, size_t cols,
                                   int32_t *cells)
{
    switch (plain.kind) {
    case DIGITS:
        return read_cells(plain, next, cols, DIGITS, cells);
    case UNSIGNED:
        return read_cells(plain, next, cols, UNSIGNED, cells);
    case SIGNED:
        return read_cells(plain, next, cols, SIGNED, cells);
    case SQUARES:
        return read_cells(plain, next, cols, SQUARES, cells);
    default:
        return read_cells(plain, next, cols, ANY_NUMBERS, cells);
    }
}

static inline const char *read_packed(const char *next, size_t cols, int32_t *squares)
{
    for (size_t col = 0; col < cols; col++, next++) {
        squares[col] = *next == '*' ? LODE_STAR : *next - '0';
        if (!(is_digit(*next) | (*next == '*')))
            return NULL;
    }
    return next;
}

/* ---- Fish ---- */

/* Up to the separator or the line's end. A separator within quotes cuts it short, to no known
 * colour. */
static inline size_t field_length(const char *field, char separator)
{
    for (size_t length = 0;; length += 8) {
        const uint64_t word = load_word(field + length);
        const uint64_t ends =
            bytes_equal(word, separator) | bytes_equal(word, '\n') | bytes_equal(word, 0);
        if (ends)
            return length + (size_t)__builtin_ctzll(ends) / 8;
    }
}

/* Its slot, or the free one that it would take. It has from 1 to LONGEST_SPELLING bytes. */
static inline struct colour_spelling *slot_of(struct spellings *spellings, const char *bytes,
                                              size_t length)
{
    const uint64_t ends = length < 8 ? load_word(bytes) << (64 - 8 * length)
                                     : load_word(bytes) * 31 + load_word(bytes + length - 8);
    for (size_t slot = (ends ^ ends >> 29) * 0x9e3779b97f4a7c15U >> 40;; slot++) {
        struct colour_spelling *known = &spellings->slots[slot % SPELLING_SLOTS];
        if (known->length == 0 ||
            (known->length == length && memcmp(known->bytes, bytes, length) == 0))
            return known;
    }
}

static inline const char *read_colour(struct plain_rows plain, const char *next, int32_t *colour)
{
    struct spellings *spellings = &plain.values->spellings;
    const size_t length = field_length(next, plain.separator);
    if (length == 0 || length > LONGEST_SPELLING)
        return NULL;
    const struct colour_spelling *known = slot_of(spellings, next, length);
    *colour = known->colour;
    if (known->length > 0)
        return next + length;
    memcpy(spellings->unknown.bytes, next, length);
    spellings->unknown.length = (uint8_t)length;
    return NULL;
}

void learn_spelling(struct values *values)
{
    struct spellings *spellings = &values->spellings;
    struct colour_spelling spelling = spellings->unknown;
    spellings->unknown.length = 0;
    const struct field *field = &values->fish[COLOUR];
    if (spelling.length == 0 || spellings->count == SPELLING_SLOTS / 2 ||
        stream_failed(values->stream))
        return;

    /* It must be the field that was read, and must mean the same before any value. */
    const size_t start = (spelling.bytes[0] == ' ') + field->quoted;
    if (spelling.length != start + field->length + field->quoted ||
        memcmp(spelling.bytes + start, field->text, field->length) != 0 ||
        may_split_a_decimal(values))
        return;
    spelling.colour = values->store.colours.bytes[values->store.colours.count - 1];
    struct colour_spelling *slot = slot_of(spellings, spelling.bytes, spelling.length);
    spellings->count += slot->length == 0;
    *slot = spelling;
}

/* Passes a field that is skipped, if it has nothing that could start a comment or a quote. */
static inline const char *pass_field(const char *next, char separator, bool is_index)
{
    const bool quoted = *next == '"';
    const char *first = next += quoted;
    while (is_digit(*next))
        next++;
    while (!is_index && *next != separator &&
           (isalnum((unsigned char)*next) || *next & 0x80 || is_one_of(*next, " .-:_+")))
        next++;
    const bool filled = next > first || (!is_index && separator != ' ');
    return filled && (!quoted || *next == '"') ? next + quoted : NULL;
}

static inline const char *read_fish(struct plain_rows plain, const char *next, int32_t *value,
                                    int32_t *colour)
{
    const struct layout *layout = &plain.values->layout;
    const size_t *place = layout->columns.place;
    if (layout->indexed &&
        (!(next = pass_field(next, plain.separator, true)) || *next++ != plain.separator))
        return NULL;
    for (size_t column = 0;; next++) {
        next = column == place[COLOUR] ? read_colour(plain, next, colour)
               : column == place[VALUE]
                   ? read_short(next + (*next == ' '), plain.decimals, plain.mark, value)
                   : pass_field(next, plain.separator, false);
        if (!next || ++column == layout->columns.count)
            return next;
        if (*next != plain.separator)
            return NULL;
    }
}

/* ---- Chosen columns ---- */

/* It may do so until the first row has shown how many there are. */
static bool drops_columns(const struct values *values)
{
    const struct chosen_columns *chosen = values->records->chosen;
    return chosen && (values->rows == 0 || chosen->count > 1 || chosen->ranges->first > 1 ||
                      chosen->ranges->last < values->fields);
}

/* A label that starts with a letter may name a total, and is left to the general path. */
static inline const char *read_chosen(struct plain_rows plain, const char *next, int32_t *cells)
{
    const struct values *values = plain.values;
    const struct chosen_columns *chosen = values->records->chosen;
    if (!is_digit(*next))
        return NULL;
    for (size_t column = 1, col = 0;; column++, next++) {
        next = column_is_chosen(chosen, column) ? read_cell(plain, next, plain.kind, cells + col++)
                                                : pass_field(next, plain.separator, false);
        if (!next || (col == values->cols && column >= values->fields))
            return next;
        if (*next != plain.separator)
            return NULL;
    }
}

/* ---- Lines ---- */

static void pass_lines(struct stream *stream, const char *next, size_t count)
{
    stream->next = next, stream->line += count;
    stream->line_start = stream_position(stream).offset;
}

void read_plain_rows(struct values *values, size_t rows)
{
    const bool fish = values->problem->has_colours;
    const size_t cols = fish ? 1 : values->cols;
    const bool chooses = drops_columns(values);
    const size_t widest = chooses && chosen_tail(values->records->chosen) == SIZE_MAX
                              ? STORE_BATCH
                              : WIDEST_PLAIN_ROW;
    if (cols == 0 || cols > widest || values->layout.margin > 0 || (chooses && fish) ||
        (values->layout.indexed && !fish))
        return;
    struct stream *stream = values->stream;
    const char separator = values->records->separator;
    const struct plain_rows plain = {values, separator, certain_mark(values, separator),
                                     values->store.decimals, kind_so_far(&values->store)};
    for (size_t count = 0, most = 0; count == most && !stream_failed(stream);) {
        int32_t cells[STORE_BATCH], colours[STORE_BATCH];
        const char *next = stream->next;
        most = min_size(min_size(rows, values->most_rows) - values->rows,
                        fish ? STORE_BATCH : STORE_BATCH / max_size(cols, WIDEST_PLAIN_ROW));
        for (count = 0; count < most; count++) {
            int32_t *row = cells + count * cols;
            const char *end = fish             ? read_fish(plain, next, row, colours + count)
                              : chooses        ? read_chosen(plain, next, row)
                              : values->packed ? read_packed(next, cols, row)
                                               : read_row(plain, next, cols, row);
            if (!end || *end != '\n')
                break;
            next = end + 1;
        }
        if (count == 0)
            return;
        pass_lines(stream, next, count);
        add_cells(values, cells, count * cols);
        if (fish && !store_append_colours(&values->store, colours, count))
            REFUSE_HERE(stream, "not enough memory for this input");
        values->rows += count, values->cells = 0, values->last_line = stream->line - 1;
    }
}

size_t read_plain_sizes(struct values *values, size_t sizes[2])
{
    const char *next = values->stream->next;
    int64_t found[2];
    size_t count = 0, length;
    do {
        if (count == 2 || (length = read_digits(next, &found[count++])) == 0)
            return 0;
        next += length + 1;
    } while (next[-1] == ' ' || next[-1] == values->records->separator);
    if (next[-1] != '\n')
        return 0;
    for (size_t i = 0; i < count; i++)
        sizes[i] = (size_t)found[i];
    pass_lines(values->stream, next, 1);
    return count;
}
