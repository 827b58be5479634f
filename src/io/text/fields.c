/* Cutting lines into fields. */
#include "text.h"

#include <ctype.h>
#include <string.h>

enum { COMMENT_LOOKAHEAD = 8 };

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
    return starts_comment(text->stream.next, text->problem->has_colours);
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
            else if (!is_blank(byte) && byte != text->form.separator)
                break;
        }
        const char *first = stream->next + blank;
        if (*first != '\n' && !starts_comment(first, text->problem->has_colours))
            return true;
    }
    return false;
}

static bool take_byte(struct text *text, struct field *field)
{
    char byte = *text->stream.next;
    if ((unsigned char)byte < ' ' && byte != '\t')
        return FAIL_HERE(text, "a control character: this is not a text file");
    if (field->length == MAX_FIELD)
        return FAIL_AT(text, field->at, "'%s' is too long: the limit for a cell is %d bytes",
                       SHOWN(field), MAX_FIELD);
    if (field->length > 0 || !is_blank(byte))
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
    while (field->length > 0 && is_blank(field->text[field->length - 1]))
        field->length--;
    field->text[field->length] = '\0';
    return true;
}

bool read_field(struct text *text, struct field *field)
{
    struct stream *stream = &text->stream;
    char separator = text->form.separator;
    char stops[] = {separator, separator == ' ' ? '\t' : '\0', '\0'};
    skip_padding(text);
    if (!read_word(text, stops, field))
        return false;
    bool spaced = is_padding(text, stream_peek(stream));
    if (at_line_end(text) || (spaced && separator == ' '))
        return true;
    if (*stream->next != separator)
        return FAIL_HERE(text, "expected a separator, not '%s'", excerpt_of(stream->next, 1).text);
    stream->next++;
    return true;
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
        if (!store_append(&text->store, squares, taken))
            return FAIL_HERE(text, "not enough memory for this board");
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
        return FAIL_HERE(text, "the row's quote is not closed");
    if (quoted ? byte != quote : !is_one_of(byte, " \t\n,;"))
        return FAIL_HERE(text, "'%s' is neither a digit nor a star", excerpt_of(&byte, 1).text);
    stream->next += quoted;
    return true;
}
