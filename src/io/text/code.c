#include "code.h"

#include "cells.h"

#include <ctype.h>
#include <string.h>

#define NOT_RUN "could change the list, and lode runs no code; print the result, and give that"

static bool is_next(struct stream *stream, const char *text)
{
    stream_fill(stream, strlen(text));
    return strncmp(stream->next, text, strlen(text)) == 0;
}

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

char skip_space(struct records *records)
{
    struct stream *stream = &records->stream;
    while (stream_peek(stream)) {
        if (at_line_end(records)) {
            stream_next_line(stream);
            continue;
        }
        if (*stream->next != '/' || !is_next(stream, "/*"))
            break;
        pass_over(records, stream->line, "a comment", "");
        for (stream->next += 2; !is_next(stream, "*/"); stream_step(stream)) {
            if (!*stream->next) {
                stream_spoil(stream, "the text ends in a /* comment that is not closed");
                return '\0';
            }
        }
        stream->next += 2;
    }
    return *stream->next;
}

/* After the next bracket: the first byte inside it, and the first after any word there. */
static void peek_inside(struct records *records, char *inside, char *after)
{
    struct stream *stream = &records->stream;
    struct position start = stream_position(stream);
    size_t hold = stream->hold;
    stream->hold = min_size(hold, start.offset);
    stream->next++;
    *inside = skip_space(records);
    *after = '\0';
    if ((isalpha((unsigned char)*inside) || is_one_of(*inside, "\"'")) &&
        read_word(records, " \t,:" OPENERS CLOSERS, &(struct field){0}))
        *after = skip_space(records);
    stream_return(stream, start);
    stream->hold = hold;
}

bool at_object(struct records *records)
{
    char inside, after;
    peek_inside(records, &inside, &after);
    return after == ':';
}

/* No list opens in a call such as array(, a declaration such as grid[4], or a title: Mine (5 x 6).
 */
static bool opens_list(struct records *records, char before, bool touching)
{
    char bracket = *records->stream.next, inside, after;
    if (bracket != '{' && touching && (is_in_name(before) || is_one_of(before, "]>")))
        return false;
    peek_inside(records, &inside, &after);
    bool introduced = !before || is_one_of(before, bracket == '(' ? "=" : "=:(!]");
    if (isalpha((unsigned char)inside)) /* (red, 3) or {colour: red */
        return introduced &&
               (bracket == '{' ? after == ':'
                               : bracket == '(' && after == ',' && records->problem->has_colours);
    return is_one_of(inside, OPENERS) ||
           ((introduced || bracket == '{') &&
            (is_one_of(inside, "0123456789+-.*\"'") || (bracket == '[' && inside == ']')));
}

bool find_list(struct records *records, size_t length)
{
    struct stream *stream = &records->stream;
    char before = '\0';
    for (bool touching = false; length > 0 && stream_peek(stream); length--, stream->next++) {
        if (is_one_of(*stream->next, OPENERS) && opens_list(records, before, touching))
            return true;
        touching = !is_one_of(*stream->next, " \t");
        before = touching ? *stream->next : before;
    }
    return false;
}

bool check_before_lists(struct records *records)
{
    struct stream *stream = &records->stream;
    bool in_value = true; /* between the list and its = or the start of its line */
    size_t closed = 0;
    for (const char *next = stream->next; next-- > stream->buffer;) {
        in_value &= !is_one_of(*next, "=:\n") &&
                    !(next > stream->buffer && next[-1] == '*' && *next == '/');
        if (in_value && is_one_of(*next, "+-*/@~"))
            return FAIL_HERE(stream, "the '%c' before this " NOT_RUN, *next);
        closed += *next == ')';
        if (*next != '(' || (closed > 0 && closed--) || *stream->next == '{') /* C++'s grid({ */
            continue;
        const char *name = next;
        while (name > stream->buffer && is_in_name(name[-1]))
            name--;
        if (!is_listed(name, (size_t)(next - name),
                       "|array|asarray|matrix|mat|tensor|as_tensor|constant|dataframe|list|tuple|"
                       "dict|print|int32|int64|float32|float64|uint8|"))
            return FAIL_HERE(stream, "the call of '%s' " NOT_RUN,
                             excerpt_of(name, (size_t)(next - name)).text);
    }
    return true;
}

/* What follows, such as ", dtype=int)" or "Output: 13", holds no more data and reshapes nothing. */
bool check_after_lists(struct records *records, size_t line, bool attached)
{
    struct stream *stream = &records->stream;
    size_t open = 0;
    for (char byte; (byte = skip_space(records)); line = stream->line, stream->next++) {
        if (stream->line > line && isalpha((unsigned char)byte))
            pass_over(records, stream->line, "text after the lists", "");
        if (is_one_of(byte, "[{]") || (stream->line > line && is_one_of(byte, "0123456789*(-")))
            return FAIL_HERE(stream, "unexpected '%c' after the last list", byte);
        bool harmless =
            is_next(stream, ".\n") || is_next(stream, ".tolist()\n") || is_next(stream, "->");
        if ((attached && is_one_of(byte, ".*+-/'@^%") && !harmless) || is_next(stream, "reshape") ||
            is_next(stream, "transpose") ||
            (is_next(stream, ".T") && stream_fill(stream, 3) && !is_in_name(stream->next[2])))
            return FAIL_HERE(stream, "'%s' " NOT_RUN,
                             excerpt_of(stream->next, strcspn(stream->next, "\n")).text);
        attached = byte == ')' && open == 0; /* a call around the list ends */
        open += (size_t)(byte == '(') - (byte == ')' && open > 0);
    }
    return true;
}
