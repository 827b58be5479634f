/* Cutting lines into fields. */
#include "text.h"

#include <ctype.h>
#include <string.h>

enum { COMMENT_LOOKAHEAD = 8 };

bool starts_comment(const char *bytes, const struct problem *problem)
{
    if (bytes[0] == '`')
        return strncmp(bytes, "```", 3) == 0; /* Markdown's fence */
    if (bytes[0] != '#')
        return (bytes[0] == '/' && bytes[1] == '/') || (bytes[0] == '%' && bytes[1] == ' ');
    /* A spreadsheet's failed formula is a bad cell, and #ff8800 is a colour. */
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                           "#NUM!", "#NAME?",  "#NULL!"};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        if (strncmp(bytes, failures[i], strlen(failures[i])) == 0)
            return false;
    }
    size_t digits = 0;
    while (digits < 6 && isxdigit((unsigned char)bytes[1 + digits]))
        digits++;
    return !problem->has_colours || digits < 6 || isalnum((unsigned char)bytes[7]);
}

static bool is_padding(const struct text *text, char byte)
{
    return byte == ' ' || (byte == '\t' && text->form.separator != '\t');
}

static char skip_padding(struct text *text)
{
    while (is_padding(text, stream_peek(&text->stream)))
        text->stream.next++;
    return *text->stream.next;
}

static bool at_comment(struct text *text, char byte)
{
    if (byte != '#' && byte != '/' && byte != '%')
        return false;
    stream_fill(&text->stream, COMMENT_LOOKAHEAD);
    return starts_comment(text->stream.next, text->input->problem);
}

bool at_line_end(struct text *text)
{
    char byte = skip_padding(text);
    return byte == '\n' || byte == '\0' || at_comment(text, byte);
}

bool find_row(struct text *text)
{
    struct stream *stream = &text->stream;
    for (; stream_peek(stream); stream_next_line(stream)) {
        /* A spreadsheet writes a blank row as separators alone, perhaps with empty quotes. */
        enum { WIDEST_BLANK_ROW = 1 << 20 };
        size_t blank = 0;
        for (; blank < WIDEST_BLANK_ROW; blank++) {
            stream_fill(stream, blank + COMMENT_LOOKAHEAD);
            char byte = stream->next[blank];
            if (byte == '"' && stream->next[blank + 1] == '"')
                blank++;
            else if (byte != ' ' && byte != '\t' && byte != text->form.separator)
                break;
        }
        const char *first = stream->next + blank;
        if (*first != '\n' && !starts_comment(first, text->input->problem))
            return true;
    }
    return false;
}

static bool take_byte(struct text *text, struct field *field)
{
    char byte = *text->stream.next;
    if ((unsigned char)byte < ' ' && byte != '\t')
        return FAIL_AT(text, stream_position(&text->stream),
                       "a control character: this is not a text file");
    if (field->length == MAX_FIELD)
        return FAIL_AT(text, field->at, "'%s' is too long: the limit for a cell is %d bytes",
                       excerpt_of(field->text, field->length).text, MAX_FIELD);
    if (field->length > 0 || (byte != ' ' && byte != '\t'))
        field->text[field->length++] = byte;
    text->stream.next++;
    return true;
}

/* As in CSV, a doubled quote stands for one. */
static bool read_quoted(struct text *text, struct field *field)
{
    struct stream *stream = &text->stream;
    char quote = *stream->next++;
    for (char byte; (byte = stream_peek(stream)) != '\n' && byte != '\0';) {
        if (byte == quote) {
            stream->next++;
            if (stream_peek(stream) != quote)
                return true;
        }
        if (!take_byte(text, field))
            return false;
    }
    return FAIL_AT(text, field->at, "this quote is not closed on its line");
}

static bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set != '\0';
}

bool read_word(struct text *text, const char *stops, struct field *field)
{
    struct stream *stream = &text->stream;
    char byte = stream_peek(stream);
    field->at = stream_position(stream);
    field->length = 0;
    field->quoted = byte == '"' || byte == '\'';
    if (field->quoted && !read_quoted(text, field))
        return false;
    for (bool spaced = false; !field->quoted; spaced = byte == ' ') {
        byte = stream_peek(stream);
        if (byte == '\n' || byte == '\0' || is_one_of(byte, stops) ||
            (spaced && at_comment(text, byte)))
            break;
        if (!take_byte(text, field))
            return false;
    }
    while (field->length > 0 && is_one_of(field->text[field->length - 1], " \t"))
        field->length--;
    field->text[field->length] = '\0';
    return true;
}

static bool end_field(struct text *text)
{
    struct stream *stream = &text->stream;
    bool spaced = is_padding(text, stream_peek(stream));
    if (at_line_end(text) || (spaced && text->form.separator == ' '))
        return true;
    if (*stream->next != text->form.separator)
        return FAIL_AT(text, stream_position(stream), "expected a separator, not '%s'",
                       excerpt_of(stream->next, 1).text);
    stream->next++;
    return true;
}

bool read_field(struct text *text, struct field *field)
{
    char stops[] = {text->form.separator, text->form.separator == ' ' ? '\t' : '\0', '\0'};
    skip_padding(text);
    return read_word(text, stops, field) && end_field(text);
}

static bool store_squares(struct text *text, size_t *count)
{
    struct stream *stream = &text->stream;
    size_t taken = 0;
    do {
        int32_t squares[STORE_BATCH];
        for (taken = 0; taken < STORE_BATCH; taken++, stream->next++) {
            char byte = stream_peek(stream);
            if (byte != '*' && !isdigit((unsigned char)byte))
                break;
            squares[taken] = byte == '*' ? LODE_STAR : byte - '0';
        }
        if (!store_append(&text->cells, squares, taken))
            return FAIL_AT(text, stream_position(stream), "not enough memory for this board");
        *count += taken;
    } while (taken == STORE_BATCH && *count <= LODE_MAX_GRID_SIDE);
    return true;
}

bool read_packed(struct text *text, size_t *count)
{
    struct stream *stream = &text->stream;
    char quote = skip_padding(text);
    bool quoted = quote == '"' || quote == '\'';
    stream->next += quoted;
    *count = 0;
    if (!store_squares(text, count))
        return false;
    char byte = stream_peek(stream);
    if (quoted && byte == '\n')
        return FAIL_AT(text, stream_position(stream), "the row's quote is not closed");
    if (quoted ? byte != quote : !is_one_of(byte, " \t\n,;"))
        return FAIL_AT(text, stream_position(stream), "'%s' is neither a digit nor a star",
                       excerpt_of(&byte, 1).text);
    stream->next += quoted;
    return true;
}
