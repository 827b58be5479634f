#include "code.h"

#include <ctype.h>
#include <string.h>

#define NOT_RUN "could change the list, and lode runs no code; print the result, and give that"

/* The calls that only hold what they are given. */
#define MAKERS "array|asarray|matrix|mat|tensor|as_tensor|constant|dataframe|list|tuple|dict|print|"

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* The first byte inside the next bracket, and in *after the first after any word there. */
static char peek_inside(struct records *records, char *after)
{
    struct records ahead = look_ahead(records, 0);
    ahead.stream.next++;
    char inside = skip_space(&ahead);
    if (isalpha((unsigned char)inside) || is_one_of(inside, "\"'"))
        read_word(&ahead, " \t,:" OPENERS CLOSERS, &(struct field){.length = 0});
    *after = skip_space(&ahead);
    return inside;
}

bool at_object(struct records *records)
{
    char after;
    return peek_inside(records, &after) != ':' && after == ':';
}

/* No list opens in a call such as array(, a declaration such as grid[4], or a title: Mine (5 x 6).
 */
static bool opens_list(struct records *records, char before, bool touching)
{
    char bracket = *records->stream.next, after, inside = peek_inside(records, &after);
    if (bracket != '{' && touching && (is_in_name(before) || is_one_of(before, "]>")))
        return false;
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

void check_before_lists(struct records *records)
{
    struct stream *stream = &records->stream;
    bool in_value = true; /* between the list and its =, a comment or the start of its line */
    size_t closed = 0;
    for (const char *next = stream->next - 1; next >= stream->buffer; next--) {
        const char *name = next;
        while (*next == '(' && name > stream->buffer && is_in_name(name[-1]))
            name--;
        size_t length = (size_t)(next - name);
        in_value &= !is_one_of(*next, "=:\n") && strncmp(next, "/ ", 2) != 0;
        if (in_value && is_one_of(*next, "+-*/@~"))
            REFUSE_HERE(stream, "the '%c' before this " NOT_RUN, *next);
        /* C++ declares with grid({ */
        if (length > 0 && closed == 0 && *stream->next != '{' && !is_listed(name, length, MAKERS))
            REFUSE_HERE(stream, "the call of '%s' " NOT_RUN, excerpt_of(name, length).text);
        closed += (size_t)(*next == ')') - (*next == '(' && closed > 0);
    }
}

bool enter_call(struct stream *stream)
{
    stream_fill(stream, STREAM_PADDING);
    const char *name = stream->next, *end = name;
    for (; end < stream->next + STREAM_PADDING - 2 && (is_in_name(*end) || *end == '.'); end++)
        name = *end == '.' ? end + 1 : name;
    bool holds = *end == '(' && end[1] == '[' && is_listed(name, (size_t)(end - name), MAKERS);
    stream->next = holds ? end + 1 : stream->next;
    return holds;
}

void leave_call(struct records *records)
{
    struct stream *stream = &records->stream;
    if (skip_space(records) == ',') {
        stream->next++;
        skip_space(records);
        stream_fill(stream, STREAM_PADDING);
        if (strncmp(stream->next, "dtype=", strlen("dtype=")) == 0)
            read_word(records, " \t," OPENERS CLOSERS, &(struct field){.length = 0});
    }
    if (skip_space(records) == ')')
        stream->next++;
    else
        REFUSE_HERE(stream, "another argument " NOT_RUN);
}

/* What follows, such as ", dtype=int)" or "Output: 13", holds no more data and reshapes nothing. */
void check_after_lists(struct records *records, size_t line, bool attached)
{
    struct stream *stream = &records->stream;
    size_t open = 0;
    for (char byte; (byte = skip_space(records)); line = stream->line, stream->next++) {
        const char *next = stream->next;
        size_t length = 1;
        while (length < STREAM_PADDING && is_in_name(next[length]))
            length++;
        if (stream->line > line && is_in_name(byte))
            pass_over(records, stream->line, "text after the lists", "");
        if (is_one_of(byte, "[{]") || (stream->line > line && is_one_of(byte, "0123456789*(-")))
            REFUSE_HERE(stream, "unexpected '%c' after the last list", byte);
        bool harmless = is_listed(next, length, ".tolist|") || is_listed(next, 2, ".\n|->|");
        if ((attached && is_one_of(byte, ".*+-/'@^%") && !harmless) ||
            is_listed(next, length, ".T|.reverse|.sort|.resize|.flatten|.ravel|reshape|transpose|"))
            REFUSE_HERE(stream, "'%s' " NOT_RUN, excerpt_of(next, strcspn(next, "\n")).text);
        attached = byte == ')' && open == 0; /* a call on the list has ended */
        open += (size_t)(byte == '(') - (byte == ')' && open > 0);
    }
}
