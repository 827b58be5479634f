#include "stream.h"

#include "cells.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHARACTER = 4, REPLACEMENT = 0xfffd, DROPPED = 0 };

size_t utf8_read(const uint8_t *bytes, size_t length, uint32_t *code)
{
    *code = bytes[0];
    size_t size = *code >= 0xf0 ? 4 : 2 + (*code >= 0xe0);
    if (*code < 0xc2 || *code > 0xf4 || size > length)
        return 1;
    uint32_t value = *code & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 1;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    *code = value < 0x80 ? REPLACEMENT : value;
    return size;
}

size_t utf8_write(char *bytes, uint32_t code)
{
    static const uint8_t leads[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t size = 1 + (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(leads[size] | code);
    return size;
}

static size_t utf16_read(const uint8_t *bytes, size_t length, bool big, uint32_t *code)
{
    *code = REPLACEMENT;
    if (length < 2)
        return 1;
    *code = (uint32_t)bytes[big] | (uint32_t)bytes[!big] << 8;
    uint32_t low = length < 4 ? 0 : (uint32_t)bytes[2 + big] | (uint32_t)bytes[2 + !big] << 8;
    if ((*code & 0xfc00) != 0xd800 || (low & 0xfc00) != 0xdc00)
        return 2;
    *code = 0x10000 + ((*code & 0x3ff) << 10 | (low & 0x3ff));
    return 4;
}

static uint32_t plain_form(uint32_t code)
{
    switch (code) {
    case 0:
        return CONTROL;
    case 0x200b: /* zero-width space */
    case 0x200e: /* left-to-right mark */
    case 0xfeff: /* byte order mark */
        return DROPPED;
    case '\r':
    case 0x2028: /* line separator */
        return '\n';
    case '\f':
    case 0x1a:   /* DOS's end of file */
    case 0xa0:   /* no-break space */
    case 0x202f: /* the same, narrow */
    case 0x3000: /* ideographic space */
        return ' ';
    case 0x2013: /* en dash */
    case 0x2212: /* minus sign */
        return '-';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
        return '"';
    case 0x2605: /* black star */
        return '*';
    default:
        if (code >= 0xff01 && code <= 0xff5e) /* full-width ASCII */
            return code - 0xff01 + '!';
        return code >= 0x2000 && code <= 0x200a ? ' ' : code;
    }
}

/* How many bytes, in whole blocks, need no decoding. The compiler vectorises the inner loop. */
static size_t plain_prefix(const uint8_t *bytes, size_t length)
{
    enum { BLOCK = 32 };
    size_t done = 0;
    for (; done + BLOCK <= length; done += BLOCK) {
        uint8_t odd = 0;
        for (size_t i = done; i < done + BLOCK; i++)
            odd |= ((int8_t)bytes[i] < ' ') & (bytes[i] != '\n') & (bytes[i] != '\t');
        if (odd)
            break;
    }
    return done;
}

static char *decode_character(struct stream *stream, char *out)
{
    struct byte_source *source = stream->source;
    size_t length = (size_t)(source->end - source->next);
    uint32_t code = *source->next;
    if (stream->encoding != ENCODING_UTF8)
        source->next +=
            utf16_read(source->next, length, stream->encoding == ENCODING_UTF16_BIG, &code);
    else
        source->next += code < 0x80 ? 1 : utf8_read(source->next, length, &code);
    bool second_half = code == '\n' && stream->after_return;
    stream->after_return = code == '\r';
    if (code < ' ' || code > '~')
        code = plain_form(code);
    return code == DROPPED || second_half ? out : out + utf8_write(out, code);
}

/* Decodes buffered bytes into the free part of the window. */
static void decode(struct stream *stream)
{
    enum { STRETCH = 32 };
    struct byte_source *source = stream->source;
    char *out = stream->buffer + (stream->end - stream->buffer);
    const char *full = stream->buffer + stream->capacity - LONGEST_CHARACTER;
    /* A character may be cut at the end of the buffer, unless that is the end of the file. */
    size_t held = source_fill(source, LONGEST_CHARACTER);
    const uint8_t *stop = source->end - (source->ended ? 0 : LONGEST_CHARACTER - 1);
    while (source->next < stop && out < full) {
        if (stream->encoding == ENCODING_UTF8 && !stream->after_return) {
            size_t room = min_size((size_t)(stop - source->next), (size_t)(full - out));
            size_t plain = plain_prefix(source->next, room);
            memcpy(out, source->next, plain);
            source->next += plain;
            out += plain;
        }
        for (int i = 0; i < STRETCH && source->next < stop && out < full; i++)
            out = decode_character(stream, out);
    }
    if (out > stream->end)
        stream->last = out[-1];
    stream->ended = held == 0;
    if (stream->ended && stream->last != '\n')
        *out++ = '\n';
    stream->end = out;
    memset(out, 0, STREAM_PADDING);
}

size_t stream_refill(struct stream *stream, size_t wanted)
{
    size_t held = (size_t)(stream->end - stream->next);
    stream->dropped += (size_t)(stream->next - stream->buffer);
    if (stream->next != stream->buffer)
        memmove(stream->buffer, stream->next, held);
    if (wanted + LONGEST_CHARACTER > stream->capacity) {
        size_t capacity = 2 * wanted;
        char *buffer = realloc(stream->buffer, capacity + STREAM_PADDING + 1);
        if (buffer) {
            stream->buffer = buffer;
            stream->capacity = capacity;
        } else {
            stream->source->failure = ENOMEM;
            stream->buffer[held++] = '\n';
            stream->buffer[held] = '\0';
            stream->ended = true;
        }
    }
    stream->next = stream->buffer;
    stream->end = stream->buffer + held;
    while ((size_t)(stream->end - stream->next) < wanted && !stream->ended)
        decode(stream);
    return (size_t)(stream->end - stream->next);
}

/* By the byte order mark, or else by the zero halves of the first two characters. */
static enum encoding encoding_of(const uint8_t *bytes, size_t length)
{
    if (length >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return bytes[0] == 0xff ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    if (length >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1])
        return bytes[0] ? ENCODING_UTF16_LITTLE : ENCODING_UTF16_BIG;
    return ENCODING_UTF8;
}

bool stream_open(struct stream *stream, struct byte_source *source)
{
    size_t length = source_fill(source, LONGEST_CHARACTER);
    *stream = (struct stream){
        .source = source,
        .encoding = encoding_of(source->next, length),
        .buffer = calloc(SOURCE_BUFFER + STREAM_PADDING + 1, 1),
        .capacity = SOURCE_BUFFER,
        .line = 1,
        .last = '\n',
    };
    stream->next = stream->end = stream->buffer;
    return stream->buffer != NULL;
}

void stream_close(struct stream *stream)
{
    free(stream->buffer);
}

static void start_line(struct stream *stream, const char *newline)
{
    stream->next = newline + 1;
    stream->line++;
    stream->line_start = stream->dropped + (size_t)(stream->next - stream->buffer);
}

void stream_next_line(struct stream *stream)
{
    while (stream_peek(stream)) {
        const char *newline = *stream->next == '\n' ? stream->next
                                                    : memchr(stream->next, '\n',
                                                             (size_t)(stream->end - stream->next));
        if (newline) {
            start_line(stream, newline);
            return;
        }
        stream->next = stream->end;
    }
}

void stream_skip(struct stream *stream, size_t bytes)
{
    const char *stop = stream->next + bytes;
    for (const char *newline;
         (newline = memchr(stream->next, '\n', (size_t)(stop - stream->next)));)
        start_line(stream, newline);
    stream->next = stop;
}

void locate_error(const struct byte_source *source, struct position at)
{
    error_set(source->error, "%s:%zu:%zu: %s", source->name, at.line, at.column,
              source->error->text);
}
