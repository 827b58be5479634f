#include "stream.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { DROPPED = -1 };

/* The ASCII that a character stands for, or DROPPED; any other gives a code past ASCII. */
static int32_t plain_form(int32_t code)
{
    if (code == '\f' || code == 0x1a) /* DOS's end of file */
        return ' ';
    if (code == 0x201c || code == 0x201d)
        return '"';
    if (code == 0x2605) /* black star */
        return '*';
    if (code >= 0xff01 && code <= 0xff5e) /* full-width ASCII */
        return code - 0xff01 + '!';
    utf8proc_option_t lumped = UTF8PROC_LUMP | UTF8PROC_NLF2LF | UTF8PROC_IGNORE;
    return utf8proc_decompose_char(code, &code, 1, lumped, NULL) == 0 ? DROPPED : code;
}

static bool is_plain(char byte)
{
    return ((int8_t)byte >= ' ') | (byte == '\n') | (byte == '\t');
}

/* How many bytes are plain. The compiler vectorises the loop over a block. */
static size_t plain_prefix(const char *bytes, size_t length)
{
    enum { BLOCK = 32 };
    size_t done = 0;
    for (; done + BLOCK <= length; done += BLOCK) {
        uint8_t odd = 0;
        for (size_t i = done; i < done + BLOCK; i++)
            odd |= !is_plain(bytes[i]);
        if (odd)
            break;
    }
    while (done < length && is_plain(bytes[done]))
        done++;
    return done;
}

/* Makes new text plain where it lies, and adds it to the window. False at a control character. */
static bool take_text(struct stream *stream, char *text, const char *end)
{
    for (const char *next = text;;) {
        size_t run = plain_prefix(next, (size_t)(end - next));
        stream->end = text = (char *)memmove(text, next, run) + run;
        next += run;
        if (next == end)
            return true;
        int32_t code = 0;
        ssize_t size = utf8proc_iterate((const uint8_t *)next, end - next, &code);
        bool no_break = size < 0 ? *next == '\xa0' : code == 0xa0 || code == 0x202f;
        stream->no_break_spaces |= no_break;
        code = no_break ? ' ' : size < 0 ? (uint8_t)*next : plain_form(code);
        size = size < 0 ? 1 : size;
        if (code >= 0x80)
            text = (char *)memmove(text, next, (size_t)size) + size;
        else if (code != DROPPED && !is_plain(*text++ = (char)code))
            return false;
        next += size;
    }
}

/* In UTF-16, the digits and separators that start a grid each have one byte of zero. */
static const char *why_not_text(const struct stream *stream, const char *text, size_t length)
{
    bool wide = text == stream->buffer && stream->dropped == 0 && length >= 4;
    for (size_t i = 0; wide && i < 4; i++)
        wide = i % 2 == !*text ? is_plain(text[i]) : !text[i];
    return wide ? "a control character: this is UTF-16 without a byte order mark, which iconv "
                  "converts"
                : "a control character: this is damaged, or binary and not a text file (" FORMS_READ
                  ")";
}

/* Decodes the source's buffer onto the end of the window, which has room for twice as much. */
static void decode_more(struct stream *stream)
{
    struct byte_source *source = stream->source;
    source_fill(source, 2 * (size_t)LONGEST_CHARACTER);
    const uint8_t *stop = source->end; /* short of a character of UTF-8 that may be unfinished */
    for (int i = 0; i < LONGEST_CHARACTER && !source->ended && stop[-1] >= 0x80; i++) {
        if (*--stop >= 0xc0)
            break;
    }
    char *text = stream->buffer + (stream->end - stream->buffer);
    size_t length = decode(&stream->decoder, (const char **)&source->next, (const char *)stop, text,
                           2 * (size_t)SOURCE_BUFFER);
    const char *not_text = why_not_text(stream, text, length);
    bool is_text = take_text(stream, text, text + length);
    bool invalid = stream->decoder.invalid || (source->ended && source->next < source->end);
    stream->mid_line = stream->end > text ? stream->end[-1] != '\n' : stream->mid_line;
    stream->ended = source->ended || !is_text || invalid;
    if (!is_text || invalid) {
        struct stream ahead = *stream;
        while (ahead.next < ahead.end)
            stream_step(&ahead);
        REFUSE_HERE(&ahead, "%s",
                    is_text ? "this is not valid UTF-16 or UTF-32, or is cut short" : not_text);
    }
    text += stream->end - text;
    if (stream->ended && stream->mid_line)
        *text++ = '\n';
    stream->end = memset(text, 0, STREAM_PADDING);
}

size_t stream_refill(struct stream *stream, size_t wanted)
{
    while ((size_t)(stream->end - stream->next) < wanted && !stream->ended && !stream->peeking) {
        size_t next = (size_t)(stream->next - stream->buffer), gone = stream->sliding ? next : 0;
        size_t kept = (size_t)(stream->end - stream->buffer) - gone;
        size_t needed = kept + 2 * (size_t)SOURCE_BUFFER + 1 + STREAM_PADDING;
        size_t capacity = needed > stream->capacity ? 2 * needed : stream->capacity;
        char *buffer =
            capacity > stream->capacity ? realloc(stream->buffer, capacity) : stream->buffer;
        if (!buffer)
            return REFUSE_HERE(stream, "not enough memory to read on");
        stream->buffer = memmove(buffer, buffer + gone, kept);
        stream->capacity = capacity;
        stream->dropped += gone;
        stream->next = buffer + next - gone;
        stream->end = buffer + kept;
        decode_more(stream);
    }
    return (size_t)(stream->end - stream->next);
}

bool stream_open(struct stream *stream, struct byte_source *source)
{
    char *buffer = calloc(STREAM_PADDING, 1);
    *stream = (struct stream){source, .buffer = buffer, .next = buffer, .end = buffer, .line = 1};
    return (buffer && decoder_open(&stream->decoder, (const char **)&source->next,
                                   (const char *)source->end)) ||
           FAIL_IN(source, "cannot decode it: %s", strerror(errno));
}

void stream_close(struct stream *stream)
{
    decoder_close(&stream->decoder);
    free(stream->buffer);
}

void stream_return(struct stream *stream, struct position to)
{
    stream->next = stream->buffer + (to.offset - stream->dropped);
    stream->line = to.line;
    stream->line_start = to.offset + 1 - to.column;
}

void stream_step(struct stream *stream)
{
    if (*stream->next++ == '\n') {
        stream->line++;
        stream->line_start = stream_position(stream).offset;
    }
}

void stream_next_line(struct stream *stream)
{
    while (stream_peek(stream) && *stream->next != '\n' && !stream_failed(stream))
        stream->next = strchrnul(stream->next, '\n');
    if (*stream->next)
        stream_step(stream);
}

bool refuse(struct stream *stream, struct position at, const char *format, ...)
{
    if (stream->peeking || stream_failed(stream))
        return false;
    struct error why;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why.text, sizeof why.text, format, arguments);
    va_end(arguments);
    return FAIL(&stream->source->failure, "%s:%zu:%zu: %s", stream->source->name, at.line,
                at.column, why.text);
}
