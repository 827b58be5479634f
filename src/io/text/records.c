#include "records.h"

#include "cells.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { SIGN_LOOKAHEAD = STREAM_PADDING - 4 };

static bool is_hex_colour(const struct records *records, const char *bytes)
{
    size_t digits = strspn(bytes + 1, "0123456789abcdefABCDEF");
    return records->problem->has_colours && (digits == 6 || digits == 8) &&
           !isalnum((unsigned char)bytes[1 + digits]);
}

/* The length of a cell such as #1, or #WERT! from a spreadsheet in any language; 0 for prose. */
static size_t hashed_cell_length(const char *bytes)
{
    size_t length = strspn(bytes, "#"); /* the name of an index, or a column too narrow to show */
    if (is_one_of(bytes[length], length > 1 ? ",;\t" : ",;"))
        return length;
    length = 1;
    while (length < SIGN_LOOKAHEAD && (isupper((uint8_t)bytes[length]) || bytes[length] & 0x80 ||
                                       is_one_of(bytes[length], "0123456789/!?_*")))
        length++;
    bool prose = bytes[length] == ' ' && islower((unsigned char)bytes[length + 1]);
    return length > 1 && is_one_of(bytes[length], " \t\n,;)]}") && !prose ? length : 0;
}

/* STREAM_PADDING bytes are in the window, if the text has them. */
static bool starts_comment(const struct records *records, const char *bytes)
{
    if (*bytes == '#')
        return !hashed_cell_length(bytes) && !is_hex_colour(records, bytes);
    return (bytes[0] == '/' && bytes[1] == '/') || (bytes[0] == '%' && bytes[1] == ' ') ||
           (bytes[0] == '`' && strncmp(bytes, "```", 3) == 0); /* Markdown's fence */
}

static bool is_padding(const struct records *records, char byte)
{
    return byte == ' ' || (byte == '\t' && records->separator != '\t');
}

bool at_line_end(struct records *records)
{
    struct stream *stream = &records->stream;
    while (is_padding(records, stream_peek(stream)))
        stream->next++;
    if (*stream->next == '\n' || *stream->next == '\0' || stream_failed(stream))
        return true;
    stream_fill(stream, STREAM_PADDING);
    if (!starts_comment(records, stream->next))
        return false;
    pass_over(records, stream->line, "a comment", "");
    return true;
}

/* In a name a sign needs a space after it to start a comment, since "Red #1" is all one. */
static bool comment_follows(const struct records *records, const char *next)
{
    return next[0] == ' ' && starts_comment(records, next + 1) &&
           (next[1] != '#' || is_one_of(next[2], " \n") || is_one_of(next[-1], "0123456789* "));
}

void read_word(struct records *records, const char *stops, struct field *field)
{
    struct stream *stream = &records->stream;
    size_t held = stream_fill(stream, GLIMPSE + 2 * STREAM_PADDING);
    const char *next = stream->next, *limit = next + min_size(held, GLIMPSE);
    field->at = stream_position(stream);
    field->length = 0;
    field->quoted = is_one_of(*next, "\"'");
    /* In a look ahead, a stray quote must not make one word of a row, which would pass for a title.
     */
    if (field->quoted && stream->peeking)
        field->quoted = next[1 + strcspn(next + 1, (char[]){*next, '\n', '\0'})] != '\n';
    bool open = field->quoted, escaped = false;
    size_t length = 0;
    for (; !open && length < MAX_FIELD && isalnum((unsigned char)*next); field->length = length)
        field->text[length++] = *next++; /* most fields are nothing else */
    for (next += open; next < limit && *next != '\n'; next++) {
        if (open && *next == *stream->next && !escaped) /* as in CSV, two quotes stand for one */
            open = *++next == *stream->next;
        if (!open && (field->quoted || is_one_of(*next, stops) ||
                      (length > 0 && comment_follows(records, next))))
            break;
        escaped = records->escapes && *next == '\\' && !escaped;
        bool blank = is_one_of(*next, " \t");
        field->text[min_size(length, MAX_FIELD)] = *next;
        length += length > 0 || !blank;
        field->length = blank ? field->length : length;
    }
    field->text[min_size(field->length, MAX_FIELD)] = '\0';
    stream->next = next;
    if (next >= limit && held > GLIMPSE)
        refuse(stream, field->at, "'%s' is too long: the limit is %d bytes", SHOWN(field), GLIMPSE);
    if (open)
        refuse(stream, field->at, "this quote is not closed on its line");
}

void read_field(struct records *records, struct field *field)
{
    struct stream *stream = &records->stream;
    char separator = records->separator;
    at_line_end(records);
    read_word(records, (char[]){separator, separator == ' ' ? '\t' : '\0', '\0'}, field);
    bool spaced = is_padding(records, stream_peek(stream));
    if (at_line_end(records) || (spaced && separator == ' '))
        return;
    if (*stream->next == separator)
        stream->next++;
    else
        REFUSE_HERE(stream, "expected a separator, not '%s'", excerpt_of(stream->next, 1).text);
}

char skip_space(struct records *records)
{
    struct stream *stream = &records->stream;
    while (stream_peek(stream) && !stream_failed(stream)) {
        if (at_line_end(records)) {
            stream_next_line(stream);
            continue;
        }
        if (strncmp(stream->next, "/*", 2) != 0)
            return *stream->next;
        struct position at = stream_position(stream);
        pass_over(records, at.line, "a comment", "");
        for (stream->next += 2; strncmp(stream->next, "*/", 2) != 0; stream_step(stream)) {
            if (stream_fill(stream, 3) < 3)
                return refuse(stream, at, "this comment is not closed");
        }
        stream->next += 2;
    }
    return '\0';
}

static enum kind kind_of(const struct field *field, const struct problem *problem)
{
    size_t squares = 0, letters = 0, length = min_size(field->length, MAX_FIELD);
    for (const char *next = field->text; *next; next++) {
        squares += isdigit((unsigned char)*next) || (*next == '*' && problem->has_stars);
        letters += isalpha((unsigned char)*next) || *next & 0x80;
    }
    if (squares == length || (squares > 0 && is_number(field->text)))
        return NUMBER;
    if (problem_takes(problem, LODE_F64) &&
        read_number(field->text, 0, 1, &(struct spelling){0}) == FAULT_NOT_FINITE)
        return NUMBER; /* a wall */
    if (letters == 0)
        return squares > 0 ? SPOILT : PUNCTUATION;
    bool spoilt = isdigit((unsigned char)*field->text) || is_missing(field->text) ||
                  is_word_of(field->text, "true|false|") ||
                  (*field->text == '#' && isupper((unsigned char)field->text[1]));
    return spoilt ? SPOILT : WORD;
}

/* Reads a field between separators of any kind, and returns those after it. */
static unsigned read_token(struct records *records, struct field *field)
{
    read_word(records, " \t,;", field);
    unsigned seen = 0;
    for (const char **next = &records->stream.next; is_one_of(**next, " \t,;"); ++*next)
        seen |= **next == ';' ? SEMICOLONS : **next == ',' ? COMMAS : **next == '\t' ? TABS : 0;
    if (seen & COMMAS || at_line_end(records)) /* a tab then only pads or trails */
        seen &= ~(unsigned)TABS;
    return seen & COMMAS && field->quoted ? seen | QUOTED_COMMAS : seen;
}

struct records look_ahead(struct records *records, size_t bytes)
{
    stream_fill(&records->stream, bytes + 2 * (size_t)GLIMPSE);
    struct records ahead = *records;
    ahead.stream.peeking = true;
    return ahead;
}

struct shape peek_shape(struct records *records, char separator)
{
    struct records ahead = look_ahead(records, GLIMPSE);
    ahead.separator = separator;
    struct shape shape = {.counts_up = true};
    size_t wholes = 0;
    for (size_t seen = 0, column = 1;; column++) {
        bool ended = at_line_end(&ahead);
        shape.cut = ahead.stream.next - records->stream.next >= GLIMPSE;
        if (ended || shape.cut)
            break;
        struct field field;
        if (separator == ANY_SEPARATOR)
            shape.separators |= read_token(&ahead, &field);
        else
            read_field(&ahead, &field);
        if (records->chosen && !column_is_chosen(records->chosen, column))
            continue;
        seen++;
        if (field.length == 0)
            continue;
        enum kind kind = kind_of(&field, records->problem);
        if (shape.count == 0) {
            shape.margin = seen - 1;
            shape.first = field;
            shape.first_kind = kind;
        }
        shape.count = separator == ANY_SEPARATOR ? shape.count + 1 : seen;
        if (kind == WORD && names_total(field.text))
            shape.total = field.at;
        shape.last = field;
        shape.last_kind = kind;
        shape.end = field.at.column + field.length;
        while (records->problem->has_colours && shape.columns.count < shape.count)
            columns_add(&shape.columns, shape.columns.count + 1 < shape.count ? "" : field.text);
        bool whole = !field.text[strspn(field.text, "0123456789")];
        size_t value = strtoull(field.text, NULL, 10);
        shape.counts_up &= kind == NUMBER ? whole && value == shape.of[NUMBER] : seen == 1;
        shape.of[kind]++;
        if (whole && wholes++ < 2)
            shape.sizes[wholes - 1] = value;
    }
    shape.size_count = wholes == shape.count && wholes <= 2 && !shape.cut ? wholes : 0;
    return shape;
}

/* Whether a # is beyond doubt a cell's: a colour, the name of an index, or a failed formula. */
static bool starts_row(const struct records *records, const char *bytes)
{
    size_t length = hashed_cell_length(bytes);
    return (length > 0 && bytes[length - 1] == '#') || is_hex_colour(records, bytes) ||
           strcspn(bytes, "/!?\n") < length;
}

/* After a # with no space, a line that is as wide as the rows, and like them, may be either. */
static bool may_be_row(struct records *records)
{
    if (is_one_of(*records->stream.next, " \n") || records->width == 0)
        return false;
    bool label = hashed_cell_length(records->stream.next - 1) > 0;
    struct shape rest = peek_shape(records, records->separator);
    bool cells =
        rest.of[NUMBER] + rest.of[SPOILT] > 0 && (rest.of[WORD] <= 1 || records->separator != ' ');
    return (rest.cut ? rest.count <= records->width : rest.count == records->width) &&
           (label || cells || rest.margin > 0 ||
            is_word_of(rest.first.text, "error|value!|name?|ref!|"));
}

bool find_row(struct records *records)
{
    struct stream *stream = &records->stream;
    for (; stream_peek(stream) && !stream_failed(stream); stream_next_line(stream)) {
        while (stream_peek(stream) == ' ')
            stream->next++;
        if (isalnum((unsigned char)*stream->next))
            return true;
        /* A spreadsheet writes a blank row as separators alone, perhaps with empty quotes. */
        size_t blank = 0;
        for (; stream_fill(stream, blank + STREAM_PADDING) > blank; blank++) {
            const char *next = stream->next + blank;
            if (next[0] == '"' && next[1] == '"')
                blank++;
            else if (!is_one_of(*next, records->separator
                                           ? (char[]){' ', '\t', records->separator, 0}
                                           : " \t,;"))
                break;
        }
        const char *first = stream->next + blank;
        if (*first == '\n')
            continue;
        if (*first != '#' && !starts_comment(records, first))
            return true;
        if (*first == '#' && starts_row(records, first))
            return true;
        stream->next = first + 1;
        records->comment = stream_position(stream);
        if (*first == '#' && may_be_row(records))
            REFUSE_HERE(stream, "this line starts with #, but has the cells of a row; put a space "
                                "after the # of a comment, and quotes around a name");
        pass_over(records, stream->line, "a comment", "");
    }
    return false;
}
