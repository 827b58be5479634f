#include "head.h"

#include "cells.h"

#include <ctype.h>
#include <string.h>

enum { MAX_HEAD_BYTES = 32 << 20, MAX_HEAD_LINES = 100000, ENOUGH_ROWS = 4 };

struct slice line_slice(const struct head *head, const struct head_line *line)
{
    return slice_of(head->text->stream.next + line->offset, line->length);
}

struct slice first_field(const struct head *head, const struct head_line *line, char separator)
{
    struct slice rest = line_slice(head, line);
    struct slice field = slice_of(rest.bytes, 0);
    slice_split(&rest, separator, &field);
    return field;
}

bool line_is_pure(const struct head_line *line)
{
    return line->tokens.numbers > 0 && line->tokens.numbers == line->tokens.count;
}

static bool is_missing_value(struct slice field)
{
    static const char *const words[] = {"nan",  "-nan", "na",    "n/a",  "null",     "none", "inf",
                                        "-inf", "true", "false", "<na>", "infinity", NULL};
    return is_word_in(field, words) ||
           (field.length > 1 && field.bytes[0] == '#' && isupper((unsigned char)field.bytes[1]));
}

enum field_kind { KIND_NONE, KIND_NUMBER, KIND_SUSPECT, KIND_WORD };

static enum field_kind kind_of(struct slice field, const struct problem *problem)
{
    size_t squares = 0;
    size_t letters = 0;
    for (size_t i = 0; i < field.length; i++) {
        unsigned char byte = (unsigned char)field.bytes[i];
        squares += isdigit(byte) || (byte == '*' && problem->has_stars);
        letters += isalpha(byte) || byte >= 0x80;
    }
    if (field.length > 0 && (squares == field.length || is_number(field)))
        return KIND_NUMBER;
    if ((squares > 0 && (letters == 0 || isdigit((unsigned char)field.bytes[0]))) ||
        is_missing_value(field))
        return KIND_SUSPECT;
    return letters > 0 ? KIND_WORD : KIND_NONE;
}

struct field_counts count_fields(const struct head *head, const struct head_line *line,
                                 char separator)
{
    struct field_counts counts = {0};
    struct slice rest = line_slice(head, line);
    struct slice field;
    for (size_t seen = 1; slice_split(&rest, separator, &field); seen++) {
        if (field.length == 0)
            continue;
        enum field_kind kind = kind_of(field, head->text->problem);
        if (counts.count == 0) {
            counts.margin = seen - 1;
            counts.starts_with_word = kind == KIND_WORD;
        }
        counts.count = separator == ANY_SEPARATOR ? counts.count + 1 : seen;
        counts.numbers += kind == KIND_NUMBER;
        counts.suspects += kind == KIND_SUSPECT;
        counts.words += kind == KIND_WORD;
        counts.ends_with_number = kind == KIND_NUMBER;
    }
    return counts;
}

/* The first byte from `next` on that is neither white space nor in a comment. */
static const char *next_in_code(const char *next)
{
    for (;;) {
        next += strspn(next, " \t\n");
        const char *close = next[0] == '/' && next[1] == '*' ? strstr(next + 2, "*/") : NULL;
        if (close)
            next = close + 2;
        else if (starts_comment(next, false))
            next += strcspn(next, "\n");
        else
            return next;
    }
}

/*
 * Whether the data's outermost list opens at a bracket. It does not in a call such as array(, a
 * declaration such as grid[4], the wrapper {"grid": and a title such as Mine (5 x 6).
 */
static bool opens_list(const char *line, const char *bracket)
{
    if (*bracket != '{' && bracket > line &&
        (isalnum((unsigned char)bracket[-1]) || is_one_of(bracket[-1], "_]>")))
        return false;
    const char *inside = next_in_code(bracket + 1);
    if (is_one_of(*inside, "[{("))
        return true;
    const char *previous = bracket;
    while (previous > line && is_blank(previous[-1]))
        previous--;
    if (previous > line && !strchr(*bracket == '(' ? "=" : "=:(!]", previous[-1]) &&
        *bracket != '{')
        return false;
    if (*bracket == '(' && isalpha((unsigned char)*inside)) { /* (red, 3) */
        const char *comma = inside + strcspn(inside, ", )\n");
        return *comma == ',' && strspn(next_in_code(comma + 1), "0123456789+-") > 0;
    }
    if (*inside != '"' && *inside != '\'')
        return is_one_of(*inside, "0123456789+-.*]") && (*inside != ']' || *bracket == '[');
    const char *close = strchr(inside + 1, *inside);
    return !close || *next_in_code(close + 1) != ':';
}

/* If the data is lists that start on this line, notes so and moves the stream to the first. */
static bool find_list(const struct head *head, const struct head_line *line)
{
    struct slice slice = line_slice(head, line);
    for (size_t i = 0; i < slice.length; i++) {
        if (strchr("[{(", slice.bytes[i]) && opens_list(slice.bytes, slice.bytes + i)) {
            head->text->form.layout = LAYOUT_LISTS;
            head->text->form.declared_table = memmem(slice.bytes, i, "][", 2) != NULL;
            stream_skip(&head->text->stream, line->offset + i);
            return true;
        }
    }
    return false;
}

/* Takes the glimpse of the line at an offset, and tells whether it is a comment. */
static bool glimpse(struct head *head, size_t offset, struct head_line *line)
{
    struct stream *stream = &head->text->stream;
    size_t held = stream_fill(stream, offset + 2 * (size_t)GLIMPSE) - offset;
    const char *bytes = stream->next + offset;
    const char *newline = memchr(bytes, '\n', min_size(held, GLIMPSE));
    *line = (struct head_line){.offset = offset, .cut = !newline};
    line->length = newline ? (size_t)(newline - bytes) : min_size(held, GLIMPSE);
    for (size_t i = 0; i < line->length; i++) {
        if ((i > 0 && !separates(bytes[i - 1], ANY_SEPARATOR)) ||
            !starts_comment(bytes + i, head->text->problem->has_colours))
            continue;
        line->cut = false;
        if (strspn(bytes, " \t,;") == i) {
            line->offset += i + 1;
            line->length -= i + 1;
            return true;
        }
        line->length = i;
    }
    /* A field that the glimpse cuts in two is left out, unless it is the only one. */
    for (size_t length = line->length; line->cut && length > GLIMPSE / 2; length--) {
        if (separates(bytes[length - 1], ANY_SEPARATOR)) {
            line->length = length;
            break;
        }
    }
    return false;
}

/* The offset of the line after the one at `offset`; 0 if that is out of reach. */
static size_t line_after(struct stream *stream, size_t offset)
{
    for (size_t held = 0; offset < MAX_HEAD_BYTES; offset = held) {
        held = stream_fill(stream, offset + 1);
        const char *newline = memchr(stream->next + offset, '\n', held - offset);
        if (newline)
            return (size_t)(newline - stream->next) + 1;
        if (held == offset)
            break;
    }
    return 0;
}

static bool refuse_at(struct text *text, size_t offset, const char *why)
{
    stream_skip(&text->stream, offset);
    return FAIL_HERE(text, "%s", why);
}

static size_t find_control(struct slice slice)
{
    size_t i = 0;
    while (i < slice.length && ((unsigned char)slice.bytes[i] >= ' ' || slice.bytes[i] == '\t'))
        i++;
    return i;
}

bool head_read(struct text *text, struct head *head)
{
    *head = (struct head){.text = text};
    size_t pure_lines = 0;
    size_t rows = 0;
    bool after_blank = false;
    for (size_t offset = 0, number = 1; head->count < HEAD_LINES && rows < ENOUGH_ROWS; number++) {
        if (stream_fill(&text->stream, offset + 1) == offset)
            break;
        struct head_line line;
        bool comment = glimpse(head, offset, &line);
        size_t control = find_control(line_slice(head, &line));
        if (!comment && control < line.length)
            return refuse_at(text, offset + control,
                             "a control character: this is not a text file");
        if (!comment)
            line.tokens = count_fields(head, &line, ANY_SEPARATOR);
        if (comment && head->count == 0)
            head->comment = line;
        if (line.tokens.count > 0) {
            if (pure_lines == 0 && find_list(head, &line))
                break;
            line.number = number;
            line.after_blank = after_blank;
            line.size_count = parse_sizes(line_slice(head, &line), line.sizes);
            head->lines[head->count++] = line;
            pure_lines += line_is_pure(&line);
            rows += line_is_pure(&line) && line.tokens.count > 1;
            if (line.cut && line_is_pure(&line))
                break;
        }
        after_blank = !comment && line.tokens.count == 0;
        size_t after = line_after(&text->stream, offset);
        if (after == 0 || number == MAX_HEAD_LINES)
            return (head->count > 0 && head->lines[head->count - 1].tokens.numbers > 0) ||
                   refuse_at(text, offset, "no data yet, and the limit is 100000 lines or 32 MiB");
        offset = after;
    }
    return true;
}
