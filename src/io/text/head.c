#include "head.h"

#include "cells.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_HEAD_BYTES = 32 << 20, MAX_HEAD_LINES = 100000, ENOUGH_ROWS = 4, MAX_SIZE_DIGITS = 18 };

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static bool separates(char byte, char separator)
{
    if (!separator)
        return is_blank(byte) || byte == ',' || byte == ';';
    return separator == ' ' ? is_blank(byte) : byte == separator;
}

bool span_split(struct span *rest, char separator, struct span *field)
{
    const char *next = rest->bytes;
    const char *end = next + rest->length;
    while (next < end && (separator ? is_blank(*next) && (*next != separator || separator == ' ')
                                    : separates(*next, 0)))
        next++;
    if (next == end)
        return false;
    const char *close = NULL;
    if (*next == '"' || *next == '\'')
        close = memchr(next + 1, *next, (size_t)(end - next - 1));
    const char *stop = close ? close : next;
    while (stop < end && !separates(*stop, separator))
        stop++;
    const char *first = close ? next + 1 : next;
    const char *last = close ? close : stop;
    while (first < last && is_blank(*first))
        first++;
    while (first < last && is_blank(last[-1]))
        last--;
    *field = (struct span){first, (size_t)(last - first), close != NULL};
    stop += stop < end;
    *rest = (struct span){stop, (size_t)(end - stop), false};
    return true;
}

struct span line_span(const struct head *head, const struct line *line)
{
    return (struct span){head->text->stream.next + line->offset, line->length, false};
}

bool line_is_pure(const struct line *line)
{
    return line->tokens.numbers > 0 && line->tokens.numbers == line->tokens.fields;
}

static bool is_missing_value(struct span field)
{
    static const char *const words[] = {"nan", "-nan", "na",   "n/a",   "null", "none",
                                        "inf", "-inf", "true", "false", "<na>", "infinity"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (field.length == strlen(words[i]) &&
            strncasecmp(field.bytes, words[i], field.length) == 0)
            return true;
    }
    return field.length > 1 && field.bytes[0] == '#' && isupper((unsigned char)field.bytes[1]);
}

enum kind { KIND_NONE, KIND_NUMBER, KIND_SUSPECT, KIND_WORD };

static enum kind kind_of(struct span field, const struct problem *problem)
{
    size_t squares = 0;
    size_t letters = 0;
    for (size_t i = 0; i < field.length; i++) {
        unsigned char byte = (unsigned char)field.bytes[i];
        squares += isdigit(byte) || (byte == '*' && problem->has_stars);
        letters += isalpha(byte) || byte >= 0x80;
    }
    if (field.length > 0 && (squares == field.length || is_number(field.bytes, field.length)))
        return KIND_NUMBER;
    if ((squares > 0 && (letters == 0 || isdigit((unsigned char)field.bytes[0]))) ||
        is_missing_value(field))
        return KIND_SUSPECT;
    return letters > 0 ? KIND_WORD : KIND_NONE;
}

struct tally tally_of(const struct head *head, const struct line *line, char separator)
{
    struct tally tally = {0};
    struct span rest = line_span(head, line);
    struct span field;
    for (size_t seen = 1; span_split(&rest, separator, &field); seen++) {
        if (field.length == 0)
            continue;
        enum kind kind = kind_of(field, head->text->input->problem);
        if (tally.fields == 0) {
            tally.margin = seen - 1;
            tally.starts_with_word = kind == KIND_WORD;
        }
        tally.fields = separator ? seen : tally.fields + 1;
        tally.numbers += kind == KIND_NUMBER;
        tally.suspects += kind == KIND_SUSPECT;
        tally.words += kind == KIND_WORD;
        tally.ends_with_number = kind == KIND_NUMBER;
    }
    return tally;
}

size_t parse_sizes(struct span line, uint64_t sizes[2])
{
    size_t count = 0;
    const char *gap = line.bytes;
    for (struct span field; span_split(&line, 0, &field); count++) {
        size_t separators = 0; /* one too many means a row with a hole in it */
        for (; gap < field.bytes; gap++)
            separators += *gap == ',' || *gap == ';' || (*gap == '\t' && count > 0);
        if (count == 2 || field.length == 0 || separators > count)
            return 0;
        sizes[count] = 0;
        for (size_t i = 0; i < field.length; i++) {
            if (!isdigit((unsigned char)field.bytes[i]))
                return 0;
            if (sizes[count] < (uint64_t)powers_of_ten[MAX_SIZE_DIGITS])
                sizes[count] = sizes[count] * 10 + (uint64_t)(field.bytes[i] - '0');
        }
    }
    return count;
}

/* The first byte from `next` on that is neither white space nor in a comment. */
static const char *next_in_code(const char *next)
{
    for (;;) {
        next += strspn(next, " \t\n");
        const char *close = next[0] == '/' && next[1] == '*' ? strstr(next + 2, "*/") : NULL;
        if (close)
            next = close + 2;
        else if (starts_comment(next, &gold_problem))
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
    char before = '\n';
    if (bracket > line)
        before = bracket[-1];
    if (*bracket != '{' && (isalnum((unsigned char)before) || strchr("_]>", before)))
        return false;
    const char *inside = next_in_code(bracket + 1);
    if (*inside && strchr("[{(", *inside))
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
        return *inside && strchr("0123456789+-.*]", *inside) && (*inside != ']' || *bracket == '[');
    const char *close = strchr(inside + 1, *inside);
    return !close || *next_in_code(close + 1) != ':';
}

static bool find_list(struct head *head, const struct line *line)
{
    struct span span = line_span(head, line);
    for (size_t i = 0; i < span.length; i++) {
        if (strchr("[{(", span.bytes[i]) && opens_list(span.bytes, span.bytes + i)) {
            head->list_offset = line->offset + i;
            head->declared_table = memmem(span.bytes, i, "][", 2) != NULL;
            head->has_list = true;
            return true;
        }
    }
    return false;
}

/* Takes the glimpse of the line at an offset, and tells whether it is a comment. */
static bool glimpse(struct head *head, size_t offset, struct line *line)
{
    struct stream *stream = &head->text->stream;
    size_t held = stream_fill(stream, offset + 2 * (size_t)GLIMPSE) - offset;
    const char *bytes = stream->next + offset;
    const char *newline = memchr(bytes, '\n', min_size(held, GLIMPSE));
    *line = (struct line){.offset = offset, .cut = !newline};
    line->length = newline ? (size_t)(newline - bytes) : min_size(held, GLIMPSE);
    for (size_t i = 0; i < line->length; i++) {
        if ((i > 0 && !separates(bytes[i - 1], 0)) ||
            !starts_comment(bytes + i, head->text->input->problem))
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
        if (separates(bytes[length - 1], 0)) {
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

static bool refuse_at(struct head *head, size_t offset, const char *why)
{
    stream_skip(&head->text->stream, offset);
    return FAIL_AT(head->text, stream_position(&head->text->stream), "%s", why);
}

static size_t find_control(struct span span)
{
    size_t i = 0;
    while (i < span.length && ((unsigned char)span.bytes[i] >= ' ' || span.bytes[i] == '\t'))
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
        struct line line;
        bool comment = glimpse(head, offset, &line);
        size_t control = find_control(line_span(head, &line));
        if (!comment && control < line.length)
            return refuse_at(head, offset + control,
                             "a control character: this is not a text file");
        if (!comment)
            line.tokens = tally_of(head, &line, 0);
        if (comment && head->count == 0)
            head->comment = line;
        if (line.tokens.fields > 0) {
            if (pure_lines == 0 && find_list(head, &line))
                break;
            line.number = number;
            line.after_blank = after_blank;
            line.size_count = parse_sizes(line_span(head, &line), line.sizes);
            head->lines[head->count++] = line;
            pure_lines += line_is_pure(&line);
            rows += line_is_pure(&line) && line.tokens.fields > 1;
            if (line.cut && line_is_pure(&line))
                break;
        }
        after_blank = !comment && line.tokens.fields == 0;
        size_t after = line_after(&text->stream, offset);
        if (after == 0 || number == MAX_HEAD_LINES)
            return (head->count > 0 && head->lines[head->count - 1].tokens.numbers > 0) ||
                   refuse_at(head, offset, "no data yet, and the limit is 100000 lines or 32 MiB");
        offset = after;
    }
    return true;
}
